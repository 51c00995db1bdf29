// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Places.h"
#include "SampleJacobian.h"
#include "TransformTask.h"
#include "Voxels.h"

#include "io/Messages.h"
#include "io/Warnings.h"
#include "io/WriteImage.h"

#include <fmt/core.h>

#include <algorithm>

namespace itk::ocl::apps
{
using namespace io;

void
RunJacobian(const TransformTask & task, JacobianForm form)
{
  if (task.WantsTransformFile())
  {
    throw std::runtime_error("cannot write " + Quote(task.Output) +
                             ": that is the name of a transform; end with an image's name, such as jacobian.nii.gz");
  }
  const bool    isMatrix = form == JacobianForm::Matrix;
  const auto    quantity = isMatrix ? TransformQuantity::JacobianMatrix : TransformQuantity::JacobianDeterminant;
  const AnyGrid grid = task.PlanOutput(quantity);
  AnyImage      determinants = SampleJacobian(*task.Transform, grid, TransformQuantity::JacobianDeterminant);

  const Voxels  voxels(grid);
  float * const values = ValuesOf(determinants);
  const float   orientation = FindOrientation(determinants);
  const auto [least, most] = std::minmax_element(values, values + voxels.Count());
  const std::string range = fmt::format("The determinant ranges from {:.4g} to {:.4g}", *least, *most);
  Places            folds;
  for (std::size_t voxel = 0; voxel < voxels.Count(); ++voxel)
  {
    const float growth = orientation * values[voxel];
    if (growth <= 0)
    {
      folds.Add(voxels.PointOf(voxel), -growth);
    }
    if (form == JacobianForm::Logarithm)
    {
      values[voxel] = growth > 0 ? std::log(growth) : NAN;
    }
  }
  WriteImage(isMatrix ? SampleJacobian(*task.Transform, grid, quantity) : determinants, task.Output, task.Inputs);

  fmt::print("{}\n", range);
  if (orientation < 0)
  {
    Warn("the transform mirrors the image, so its determinant is negative where it does not fold");
  }
  if (folds.Count != 0)
  {
    Warn(fmt::format("the transform folds at {} of {} voxels, within {}, and worst at {}{}",
                     folds.Count,
                     voxels.Count(),
                     folds.DescribeBox(task.GetDimension()),
                     FormatPoint(folds.WorstPoint, task.GetDimension()),
                     form == JacobianForm::Logarithm ? "; the logarithm is NaN there" : ""));
  }
}
} // namespace itk::ocl::apps
