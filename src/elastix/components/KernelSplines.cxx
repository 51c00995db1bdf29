// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/KernelSplines.h"

#include "itkElasticBodyReciprocalSplineKernelTransform.h"
#include "itkElasticBodySplineKernelTransform.h"
#include "itkThinPlateR2LogRSplineKernelTransform.h"
#include "itkThinPlateSplineKernelTransform.h"
#include "itkVolumeSplineKernelTransform.h"

namespace itk::ocl::elx
{
namespace
{
constexpr const char * landmarksKey = "FixedImageLandmarks";

/** ITK solves for the spline in a time that grows with their cube. */
constexpr std::size_t MostLandmarks = 500;

template <typename TSpline>
typename TSpline::Pointer
MakeElasticBody(const OclParameterMap & map, double factor)
{
  auto spline = TSpline::New();
  spline->SetAlpha(factor * (1 - map.GetNumber("SplinePoissonRatio", 0.3)) - 1);
  return spline;
}

KernelTransform<double, 3>::Pointer
MakeVolumeSpline(const OclParameterMap & map)
{
  const std::string kind = map.GetChoice(
    "SplineKernelType", { "ThinPlateSpline", "VolumeSpline", "ElasticBodySpline", "ElasticBodyReciprocalSpline" });
  if (kind == "ThinPlateSpline")
  {
    return ThinPlateSplineKernelTransform<double, 3>::New();
  }
  if (kind == "VolumeSpline")
  {
    return VolumeSplineKernelTransform<double, 3>::New();
  }
  if (kind == "ElasticBodySpline")
  {
    return MakeElasticBody<ElasticBodySplineKernelTransform<double, 3>>(map, 12);
  }
  return MakeElasticBody<ElasticBodyReciprocalSplineKernelTransform<double, 3>>(map, 8);
}

template <unsigned int VDimension>
OclAnyTransform::Pointer
Fit(KernelTransform<double, VDimension> & spline,
    const OclParameterMap &               map,
    const Numbers &                       fixed,
    const Numbers &                       moving)
{
  for (const auto & [numbers, landmarks] : { std::pair(&fixed, spline.GetModifiableSourceLandmarks()),
                                             std::pair(&moving, spline.GetModifiableTargetLandmarks()) })
  {
    for (std::size_t point = 0; point < numbers->size() / VDimension; ++point)
    {
      landmarks->SetPoint(point, Point<double, VDimension>(numbers->data() + point * VDimension));
    }
  }
  spline.SetStiffness(map.GetNumber("SplineRelaxationFactor", 0));
  RequireUsable(spline);
  spline.ComputeWMatrix();
  return &spline;
}
} // namespace

OclAnyTransform::Pointer
BuildKernelSpline(const OclParameterMap & map, const Numbers & movingLandmarks)
{
  const auto    dimension = static_cast<std::size_t>(map.GetInteger("FixedImageDimension", 2, 3));
  const Numbers fixed = map.GetNumbers(landmarksKey, movingLandmarks.size());
  if (fixed.empty() || fixed.size() % dimension != 0 || fixed.size() > MostLandmarks * dimension)
  {
    throw map.MakeError(landmarksKey,
                        "there are " + std::to_string(fixed.size()) + " numbers; give " + std::to_string(dimension) +
                          " for each of 1 to " + std::to_string(MostLandmarks) + " landmarks");
  }
  // As in elastix, a 2D spline is a thin plate whatever its type.
  return dimension == 2 ? Fit<2>(*ThinPlateR2LogRSplineKernelTransform<double, 2>::New(), map, fixed, movingLandmarks)
                        : Fit<3>(*MakeVolumeSpline(map), map, fixed, movingLandmarks);
}
} // namespace itk::ocl::elx
