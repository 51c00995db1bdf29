// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclDefaultParameterMap.h"

#include "elastix/files/Words.h"

namespace itk
{
OclParameterMap
OclDefaultParameterMap(const std::string & kind, unsigned int numberOfResolutions)
{
  const std::map<std::string, std::string> transforms{ { "translation", "TranslationTransform" },
                                                       { "rigid", "EulerTransform" },
                                                       { "affine", "AffineTransform" },
                                                       { "bspline", "BSplineTransform" } };
  if (transforms.count(kind) == 0)
  {
    throw OclFileError(
      {}, 0, "there are no defaults for " + ocl::elx::Excerpt(kind) + "; use translation, rigid, affine or bspline");
  }

  OclParameterMap map = OclParameterMap::Parse(R"(
    (Registration "MultiResolutionRegistration")
    (FixedImagePyramid "FixedSmoothingImagePyramid")
    (MovingImagePyramid "MovingSmoothingImagePyramid")
    (Metric "AdvancedMattesMutualInformation")
    (NumberOfHistogramBins 32)
    (Optimizer "AdaptiveStochasticGradientDescent")
    (MaximumNumberOfIterations 500)
    (MaximumNumberOfSamplingAttempts 8)
    (ImageSampler "RandomCoordinate")
    (NumberOfSpatialSamples 2048)
    (NewSamplesEveryIteration "true")
    (Interpolator "LinearInterpolator")
    (ErodeMask "false")
    (ResampleInterpolator "FinalBSplineInterpolator")
    (FinalBSplineInterpolationOrder 3)
    (ResultImagePixelType "float"))");
  map.Set("Transform", { transforms.at(kind) });
  map.SetNumbers("NumberOfResolutions", { static_cast<double>(numberOfResolutions) });
  if (kind == "bspline")
  {
    map.SetNumbers("FinalGridSpacingInVoxels", { 10 });
  }
  else
  {
    map.Set("AutomaticTransformInitialization", { "true" });
    map.Set("AutomaticScalesEstimation", { "true" });
  }
  return map;
}
} // namespace itk
