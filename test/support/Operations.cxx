#include "support/Operations.h"

#include "support/Resampling.h"
#include "support/Transforms.h"

#include "itkOclBSplineDecompositionImageFilter.h"
#include "itkOclCastImageFilter.h"
#include "itkOclDiscreteGaussianImageFilter.h"
#include "itkOclGenericMultiResolutionPyramidImageFilter.h"
#include "itkOclMultiResolutionPyramidImageFilter.h"
#include "itkOclRecursiveGaussianImageFilter.h"
#include "itkOclRecursiveMultiResolutionPyramidImageFilter.h"
#include "itkOclShrinkImageFilter.h"
#include "itkOclSmoothingRecursiveGaussianImageFilter.h"

#include "itkIndexRange.h"

namespace test
{
namespace
{
/** The Generic pyramid has no stock twin. Its host code is composed of stock filters. */
template <typename TInput, typename TOutput>
class HostGenericPyramid : public itk::OclGenericMultiResolutionPyramidImageFilter<TInput, TOutput>
{
public:
  using Pointer = itk::SmartPointer<HostGenericPyramid>;
  itkSimpleNewMacro(HostGenericPyramid);

protected:
  bool
  PrefersHost() override
  {
    return true;
  }
};

template <template <typename...> class TOurs, template <typename...> class TStock, typename TConfigure>
Operation
MakeOperation(const std::string & name, double tolerance, const TConfigure & configure)
{
  const auto prepare = [configure](auto filter, const FloatVolume * input) -> Operation::Filter {
    filter->SetInput(input);
    configure(*filter);
    return filter;
  };
  return { name,
           [prepare](const FloatVolume * input) { return prepare(TOurs<FloatVolume, FloatVolume>::New(), input); },
           [prepare](const FloatVolume * input) { return prepare(TStock<FloatVolume, FloatVolume>::New(), input); },
           tolerance };
}

using Make = Transforms<double, 3>;

Operation
Resampling(const std::string & name, bool isCubic, Make::Pointer (*makeTransform)(Random &, const Shape &))
{
  using Stock = itk::ResampleImageFilter<FloatVolume, FloatVolume>;
  return MakeOperation<itk::OclResampleImageFilter, itk::ResampleImageFilter>(name, 1e-4, [=](Stock & filter) {
    Random random(3);
    filter.SetOutputParametersFromImage(filter.GetInput());
    filter.SetTransform(makeTransform(random, { ocl::ToRegion(filter.GetInput()->GetLargestPossibleRegion()) }));
    if (isCubic)
    {
      filter.SetInterpolator(itk::BSplineInterpolateImageFunction<FloatVolume>::New());
    }
  });
}
} // namespace

const std::vector<Operation> &
AllOperations()
{
  const auto                          threeLevels = [](auto & filter) { filter.SetNumberOfLevels(3); };
  static const std::vector<Operation> operations{
    MakeOperation<itk::OclCastImageFilter, itk::CastImageFilter>("Cast", 0, [](auto &) {}),
    MakeOperation<itk::OclShrinkImageFilter, itk::ShrinkImageFilter>(
      "Shrink", 0, [](auto & filter) { filter.SetShrinkFactors(2); }),
    MakeOperation<itk::OclDiscreteGaussianImageFilter, itk::DiscreteGaussianImageFilter>(
      "DiscreteGaussian", 1e-5, [](auto & filter) { filter.SetVariance(2.0); }),
    MakeOperation<itk::OclRecursiveGaussianImageFilter, itk::RecursiveGaussianImageFilter>("Derivative",
                                                                                           1e-5,
                                                                                           [](auto & filter) {
                                                                                             filter.SetDirection(2);
                                                                                             filter.SetFirstOrder();
                                                                                           }),
    MakeOperation<itk::OclSmoothingRecursiveGaussianImageFilter, itk::SmoothingRecursiveGaussianImageFilter>(
      "Smoothing", 1e-5, [](auto & filter) { filter.SetSigma(1.5); }),
    MakeOperation<itk::OclBSplineDecompositionImageFilter, itk::BSplineDecompositionImageFilter>(
      "Decomposition", 1e-4, [](auto &) {}),
    Resampling(
      "Affine",
      false,
      [](Random & random, const Shape & shape) -> Make::Pointer { return RandomAffine<double, 3>(random, shape); }),
    Resampling(
      "SplineCubic", true, [](Random & random, const Shape & shape) { return Make::Spline(random, shape, 3, true); }),
    Resampling("Field", false, [](Random & random, const Shape & shape) { return Make::Field(random, shape, true); }),
    Resampling("HostMapped", false, [](Random &, const Shape &) { return Make::Unknown(false); }),
    MakeOperation<itk::OclMultiResolutionPyramidImageFilter, itk::MultiResolutionPyramidImageFilter>(
      "Pyramid", 1e-5, threeLevels),
    MakeOperation<itk::OclRecursiveMultiResolutionPyramidImageFilter, itk::RecursiveMultiResolutionPyramidImageFilter>(
      "RecursivePyramid", 1e-5, threeLevels),
    MakeOperation<itk::OclGenericMultiResolutionPyramidImageFilter, HostGenericPyramid>(
      "GenericPyramid", 1e-5, threeLevels)
  };
  return operations;
}

const Operation &
FindOperation(const std::string & name)
{
  const std::vector<Operation> & all = AllOperations();
  return all.at(std::find_if(all.begin(), all.end(), [&name](const Operation & each) { return each.name == name; }) -
                all.begin());
}

FloatVolume::Pointer
MakeVolume(std::initializer_list<std::int64_t> size)
{
  auto image = MakeImage<FloatVolume>(size);
  auto inner = image->GetBufferedRegion();
  inner.ShrinkByRadius(1);
  float * pixel = image->GetBufferPointer();
  for (const auto & index : itk::ImageRegionIndexRange<3>(image->GetBufferedRegion()))
  {
    *pixel++ *= inner.IsInside(index) ? 1 : 0;
  }
  return image;
}

std::vector<Snapshot>
ResultsOf(const Operation::Filter & filter)
{
  filter->UpdateLargestPossibleRegion();
  std::vector<Snapshot> results;
  for (unsigned int output = 0; output < filter->GetNumberOfIndexedOutputs(); ++output)
  {
    results.emplace_back(*filter->GetOutput(output));
  }
  return results;
}

testing::AssertionResult
AllMatch(const std::vector<Snapshot> & ours, const std::vector<Snapshot> & expected, double tolerance)
{
  for (std::size_t output = 0; output < expected.size(); ++output)
  {
    if (ours.at(output).layout.region != expected[output].layout.region)
    {
      return testing::AssertionFailure() << "output " << output << " is " << ours[output].layout.Describe();
    }
    if (auto result = Matches(ours[output], expected[output], { tolerance }); !result)
    {
      return result << " in output " << output;
    }
  }
  return testing::AssertionSuccess();
}
} // namespace test
