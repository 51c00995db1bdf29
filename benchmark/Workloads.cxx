// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Measure.h"

#include "itkOclBSplineDecompositionImageFilter.h"
#include "itkOclGenericMultiResolutionPyramidImageFilter.h"
#include "itkOclMultiResolutionPyramidImageFilter.h"
#include "itkOclResampleImageFilter.h"
#include "itkOclSmoothingRecursiveGaussianImageFilter.h"

#include "itkAffineTransform.h"
#include "itkBSplineTransform.h"

#include <random>

namespace benchmark
{
namespace
{
using Transform = itk::Transform<double, 3, 3>;

/** The Generic pyramid has no stock twin. Its fall-back is composed of stock filters. */
template <typename TInput, typename TOutput>
class StockGenericPyramid : public itk::OclGenericMultiResolutionPyramidImageFilter<TInput, TOutput>
{
public:
  using Pointer = itk::SmartPointer<StockGenericPyramid>;
  itkSimpleNewMacro(StockGenericPyramid);

protected:
  void
  GenerateData() override
  {
    this->HostGenerateData();
  }
};

template <template <typename...> class TStock, template <typename...> class TOurs, typename TConfigure>
Workload
MakeWorkload(const std::string & name, double tolerance, const TConfigure & configure)
{
  const auto prepare = [configure](auto filter, const auto * input) {
    filter->SetInput(input);
    configure(*filter);
    return filter;
  };
  return { name,
           [prepare](const HostImage * input) { return prepare(TStock<HostImage, HostImage>::New(), input); },
           [prepare](const HostImage * input) { return prepare(TOurs<HostImage, HostImage>::New(), input); },
           [prepare](const DeviceImage * input) { return prepare(TOurs<DeviceImage, DeviceImage>::New(), input); },
           tolerance };
}

Workload
Smoothing(const std::string & name, double sigma)
{
  return MakeWorkload<itk::SmoothingRecursiveGaussianImageFilter, itk::OclSmoothingRecursiveGaussianImageFilter>(
    name, 1e-5, [sigma](auto & filter) { filter.SetSigma(sigma); });
}

Workload
Resampling(const std::string & name, const Transform::Pointer & transform, bool isCubic)
{
  return MakeWorkload<itk::ResampleImageFilter, itk::OclResampleImageFilter>(name, 1e-4, [=](auto & filter) {
    filter.SetOutputParametersFromImage(filter.GetInput());
    filter.SetTransform(transform);
    if (isCubic)
    {
      filter.SetInterpolator(
        itk::BSplineInterpolateImageFunction<typename std::decay_t<decltype(filter)>::InputImageType>::New());
    }
  });
}

/** Ten degrees, about the centre. */
Transform::Pointer
Rotation(const itk::Size<3> & size, const std::array<double, 3> & axis)
{
  const auto transform = itk::AffineTransform<double, 3>::New();
  transform->SetCenter(std::array{ size[0] / 2.0, size[1] / 2.0, size[2] / 2.0 });
  transform->Rotate3D(axis.data(), 10 * itk::Math::pi_over_180);
  transform->SetTranslation(itk::Vector<double, 3>(0.25));
  return transform;
}

/** A node every 16 voxels, each moved by up to 4. */
Transform::Pointer
Spline(const itk::Size<3> & size)
{
  using SplineTransform = itk::BSplineTransform<double, 3, 3>;
  const SplineTransform::MeshSizeType mesh{ (size[0] + 15) / 16, (size[1] + 15) / 16, (size[2] + 15) / 16 };
  const auto                          transform = SplineTransform::New();
  transform->SetTransformDomainPhysicalDimensions(std::array{ 16.0 * mesh[0], 16.0 * mesh[1], 16.0 * mesh[2] }.data());
  transform->SetTransformDomainMeshSize(mesh);
  SplineTransform::ParametersType parameters(transform->GetNumberOfParameters());
  std::minstd_rand                random(1);
  std::generate(
    parameters.begin(), parameters.end(), [&random] { return static_cast<double>(random() % 8001) / 1000 - 4; });
  transform->SetParametersByValue(parameters);
  return transform;
}
} // namespace

std::vector<Workload>
AllWorkloads(const HostImage & input)
{
  const itk::Size<3> size = input.GetBufferedRegion().GetSize();
  const auto         fourLevels = [](auto & filter) { filter.SetNumberOfLevels(4); };
  return { Smoothing("W1", 2),
           Smoothing("W1-sigma32", 32),
           Resampling("W2", Rotation(size, { 0, 0, 1 }), false),
           Resampling("W2-oblique", Rotation(size, { 1, 1, 1 }), false),
           Resampling("W3", Spline(size), true),
           MakeWorkload<itk::BSplineDecompositionImageFilter, itk::OclBSplineDecompositionImageFilter>(
             "W3-prefilter", 1e-5, [](auto &) {}),
           MakeWorkload<StockGenericPyramid, itk::OclGenericMultiResolutionPyramidImageFilter>(
             "W4-generic", 1e-5, fourLevels),
           MakeWorkload<itk::MultiResolutionPyramidImageFilter, itk::OclMultiResolutionPyramidImageFilter>(
             "W4-standard", 1e-5, fourLevels) };
}
} // namespace benchmark
