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

template <typename TSpline>
typename TSpline::Pointer
MakeElasticBody(const reg::KernelSplineOptions & kernel)
{
  auto spline = TSpline::New();
  spline->SetAlpha(kernel.radialFactor);
  return spline;
}

KernelTransform<double, 3>::Pointer
MakeVolumeSpline(const OclParameterMap & map)
{
  const reg::KernelSplineOptions kernel = DescribeSplineKernel(map.GetChoice("SplineKernelType", ListSplineKernels(3)),
                                                               map.GetNumber("SplinePoissonRatio", 0.3));
  if (kernel.couplingFactor == 0 && kernel.power == 1)
  {
    return ThinPlateSplineKernelTransform<double, 3>::New();
  }
  if (kernel.couplingFactor == 0)
  {
    return VolumeSplineKernelTransform<double, 3>::New();
  }
  if (kernel.power == 3)
  {
    return MakeElasticBody<ElasticBodySplineKernelTransform<double, 3>>(kernel);
  }
  return MakeElasticBody<ElasticBodyReciprocalSplineKernelTransform<double, 3>>(kernel);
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
  if (std::abs(spline.GetStiffness()) > OclFileLimits::Magnitude)
  {
    throw map.MakeError("SplineRelaxationFactor",
                        "it is far too large; give a small number, or 0 for a spline that meets the landmarks");
  }
  RequireUsable(spline);
  spline.ComputeWMatrix();
  return &spline;
}
} // namespace

OclParameterMap::Strings
ListSplineKernels(unsigned int dimension)
{
  OclParameterMap::Strings kinds{
    "ThinPlateSpline", "VolumeSpline", "ElasticBodySpline", "ElasticBodyReciprocalSpline"
  };
  if (dimension == 2)
  {
    kinds.emplace_back("ThinPlateR2LogRSpline");
  }
  return kinds;
}

reg::KernelSplineOptions
DescribeSplineKernel(const std::string & kind, double poissonRatio)
{
  // The elastic bodies are those of Davis et al., 1997.
  if (kind == "ElasticBodySpline")
  {
    return { 12 * (1 - poissonRatio) - 1, -3, 3 };
  }
  if (kind == "ElasticBodyReciprocalSpline")
  {
    return { 8 * (1 - poissonRatio) - 1, -1, 1 };
  }
  return { 1, 0, kind == "VolumeSpline" ? 3 : 1 };
}

OclAnyTransform::Pointer
BuildKernelSpline(const OclParameterMap & map, const Numbers & movingLandmarks)
{
  const auto    dimension = static_cast<std::size_t>(map.GetInteger("FixedImageDimension", 2, 3));
  const Numbers fixed = map.GetNumbers(landmarksKey, movingLandmarks.size());
  if (fixed.empty() || fixed.size() % dimension != 0 || fixed.size() > reg::MostLandmarks * dimension)
  {
    throw map.MakeError(landmarksKey,
                        "there are " + std::to_string(fixed.size()) + " numbers; give " + std::to_string(dimension) +
                          " for each of 1 to " + std::to_string(reg::MostLandmarks) + " landmarks");
  }
  // As in elastix, a 2D spline is a thin plate whatever its type.
  return dimension == 2 ? Fit<2>(*ThinPlateR2LogRSplineKernelTransform<double, 2>::New(), map, fixed, movingLandmarks)
                        : Fit<3>(*MakeVolumeSpline(map), map, fixed, movingLandmarks);
}
} // namespace itk::ocl::elx
