// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Reach.h"
#include "TransformTask.h"

#include "cli/Progress.h"
#include "elastix/files/AffineMap.h"
#include "elastix/files/TextFile.h"
#include "io/Messages.h"
#include "io/WriteImage.h"

namespace itk::ocl::apps
{
using namespace io;

void
RunCompose(const TransformTask & task)
{
  if (!task.WantsTransformFile())
  {
    constexpr auto field = TransformQuantity::Displacement;
    WriteImage(
      AnyTransformix(*task.Transform, task.PlanOutput(field)).Sample(field, ShowProgressOf), task.Output, task.Inputs);
    return;
  }
  if (const auto linear = FindLinearMap(*task.Transform))
  {
    task.WriteTransformFile(*elx::MakeAffineTransform(*linear, task.GetDimension()));
    return;
  }
  const std::string unstorable =
    elx::ExtensionOf(task.Output) == ".mat" ? "a deformation" : OclFindUnstorablePart(*task.Transform);
  if (!unstorable.empty())
  {
    throw std::runtime_error("cannot write " + Quote(task.Output) + ": its format does not hold " + unstorable +
                             "; give an image's name, such as field.nii.gz, for a displacement field");
  }
  task.WriteTransformFile(*task.Transform);
}
} // namespace itk::ocl::apps
