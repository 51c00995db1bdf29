// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/run/InitialSteps.h"

#include "elastix/components/SeriesStages.h"
#include "elastix/files/ItkTransforms.h"
#include "elastix/run/WorkingSpace.h"

#include "detail/itkOclDirectionCosines.h"

namespace itk::ocl::elx
{
std::vector<OclAnyTransform::Pointer>
FindInitialSteps(const RegistrationRequest & request, bool usesDirectionCosines, bool isSeries)
{
  if (!request.initialChain && !request.initialTransform)
  {
    return {};
  }
  if (isSeries && request.initialChain && !request.initialChain->IsSeries())
  {
    // A 3D B-spline says nothing of whether its last axis is time.
    std::vector<std::filesystem::path> files;
    std::vector<std::string>           reportedAlready;
    OclAnyTransform::Pointer           series;
    for (const OclParameterMap & map : request.initialChain->GetMaps())
    {
      series = AppendSeriesStage(series, map, { {}, usesDirectionCosines, files, reportedAlready });
    }
    return { series };
  }
  if (isSeries && request.initialTransform)
  {
    const TransformAtTime frames = FramesOf(*request.initialTransform);
    if (!frames)
    {
      throw ExceptionObject(
        "OclImaging",
        0,
        "The initial transform of a series must be an OclSeriesTransform, or elastix's maps of one.",
        "");
    }
    const OclAnyTransform::Pointer series = MakeSeriesTransform(frames, request.fixed.front().dimension);
    return { usesDirectionCosines
               ? series
               : ToWorkingTransform(*series, request.fixed.front().grid, request.moving.front().grid) };
  }

  // A composite holds its parts as changeable, though nothing here changes them.
  const OclAnyTransform::Pointer given = request.initialChain
                                           ? request.initialChain->GetAnyTransform()
                                           : const_cast<OclAnyTransform *>(request.initialTransform.GetPointer());
  if (request.initialChain || usesDirectionCosines)
  {
    return { given };
  }
  return { ToWorkingTransform(*given, request.fixed.front().grid, request.moving.front().grid) };
}

std::vector<OclAnyTransform::Pointer>
ComposeForEachFrame(const std::vector<OclAnyTransform::Pointer> & steps,
                    const RegistrationImage &                     fixed,
                    bool                                          usesDirectionCosines)
{
  if (steps.empty())
  {
    return {};
  }
  const TransformAtTime frames = FramesOf(*steps.back());
  if (!frames)
  {
    return { OclComposeTransforms(steps) };
  }
  const SeriesGrid                      series = FindWorkingSeries(fixed, usesDirectionCosines);
  std::vector<OclAnyTransform::Pointer> transforms(series.count);
  for (std::int64_t frame = 0; frame < series.count; ++frame)
  {
    transforms[frame] = frames(series.GetTime(static_cast<double>(frame)));
  }
  return transforms;
}
} // namespace itk::ocl::elx
