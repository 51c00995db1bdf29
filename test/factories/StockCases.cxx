// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "StockCases.h"

#include "itkOclFactories.h"

#include "itkBSplineInterpolateImageFunction.h"
#include "itkCastImageFilter.h"
#include "itkDiscreteGaussianImageFilter.h"
#include "itkDisplacementFieldTransform.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkRecursiveMultiResolutionPyramidImageFilter.h"
#include "itkResampleImageFilter.h"
#include "itkShrinkImageFilter.h"
#include "itkSmoothingRecursiveGaussianImageFilter.h"

namespace test
{
namespace
{
template <template <typename...> class TFilter, typename TConfigure>
StockCase
CaseOf(const std::string & name, double tolerance, TConfigure configure)
{
  return { name, tolerance, [configure](const FloatVolume * input) -> StockFilter::Pointer {
            const auto filter = TFilter<FloatVolume, FloatVolume>::New();
            filter->SetInput(input);
            configure(*filter);
            return filter;
          } };
}

template <typename TInterpolator>
StockCase
ResamplingCase(const std::string & name)
{
  return CaseOf<itk::ResampleImageFilter>(name, 1e-4, [](auto & filter) {
    filter.SetInterpolator(TInterpolator::New());
    filter.SetOutputParametersFromImage(filter.GetInput());
    filter.SetOutputOrigin(itk::Point<double, 3>(0.3));
  });
}

/** Through a field with a node for every eighth pixel. */
StockFilter::Pointer
MakeWarping(const FloatVolume * input)
{
  using Transform = itk::DisplacementFieldTransform<double, 3>;
  const auto size = input->GetLargestPossibleRegion().GetSize();
  const auto field = Transform::DisplacementFieldType::New();
  field->SetRegions(itk::Size<3>{ { size[0] / 2 + 1, size[1] / 2 + 1, size[2] / 2 + 1 } });
  field->SetSpacing(2);
  field->Allocate();
  field->FillBuffer(Transform::OutputVectorType(0.3));
  const auto transform = Transform::New();
  transform->SetDisplacementField(field);

  const auto filter = itk::ResampleImageFilter<FloatVolume, FloatVolume>::New();
  filter->SetInput(input);
  filter->SetTransform(transform);
  filter->SetOutputParametersFromImage(input);
  return filter;
}
} // namespace

const std::vector<StockCase> &
StockCases()
{
  const auto                          threeLevels = [](auto & filter) { filter.SetNumberOfLevels(3); };
  static const std::vector<StockCase> cases{
    CaseOf<itk::CastImageFilter>("Cast", 0, [](auto & filter) { filter.InPlaceOff(); }),
    CaseOf<itk::ShrinkImageFilter>("Shrink", 0, [](auto & filter) { filter.SetShrinkFactors(2); }),
    CaseOf<itk::RecursiveGaussianImageFilter>("RecursiveGaussian", 1e-5, [](auto & filter) { filter.SetSigma(2); }),
    CaseOf<itk::SmoothingRecursiveGaussianImageFilter>("Smoothing", 1e-5, [](auto & filter) { filter.SetSigma(2); }),
    CaseOf<itk::DiscreteGaussianImageFilter>("DiscreteGaussian", 1e-5, [](auto & filter) { filter.SetVariance(0.25); }),
    ResamplingCase<itk::NearestNeighborInterpolateImageFunction<FloatVolume>>("NearestResampling"),
    ResamplingCase<itk::LinearInterpolateImageFunction<FloatVolume>>("LinearResampling"),
    ResamplingCase<itk::BSplineInterpolateImageFunction<FloatVolume>>("CubicResampling"),
    { "Warping", 1e-4, MakeWarping },
    CaseOf<itk::BSplineDecompositionImageFilter>(
      "Decomposition", 1e-4, [](auto & filter) { filter.SetSplineOrder(3); }),
    CaseOf<itk::MultiResolutionPyramidImageFilter>("Pyramid", 1e-5, threeLevels),
    CaseOf<itk::RecursiveMultiResolutionPyramidImageFilter>("RecursivePyramid", 1e-5, threeLevels)
  };
  return cases;
}

const StockCase &
StockCaseNamed(const std::string & name)
{
  const auto & cases = StockCases();
  return cases.at(std::find_if(cases.begin(), cases.end(), [&](const StockCase & one) { return one.name == name; }) -
                  cases.begin());
}

void
FactoryTest::SetUp()
{
  // With more threads the policy leaves more to ITK.
  using Threader = itk::MultiThreaderBase;
  Threader::SetGlobalDefaultNumberOfThreads(std::min(Threader::GetGlobalDefaultNumberOfThreads(), 16U));
  itk::OclFactories::SetMinimumPixels(std::nullopt);
  itk::OclRuntime::SetDeviceSelector(std::to_string(itk::OclRuntime::GetDevice().Index));
}

void
FactoryTest::TearDown()
{
  itk::OclFactories::Unregister();
}

bool
UsesDevice(const std::function<void()> & action)
{
  const std::uint64_t before = itk::OclRuntime::GetStatistics().Launches;
  action();
  return itk::OclRuntime::GetStatistics().Launches != before;
}
} // namespace test
