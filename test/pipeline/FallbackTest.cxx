// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Resampling.h"

#include "itkOclCastImageFilter.h"
#include "itkOclDiscreteGaussianImageFilter.h"

#include <complex>

namespace test
{
namespace
{
using itk::OclExecutionSite;
using itk::OclRuntime;
using Picture = itk::OclImage<float, 2>;
using BlurTwins = Twins<itk::OclDiscreteGaussianImageFilter<Picture>, itk::DiscreteGaussianImageFilter<Picture>>;

/** The filter throws while fall-back is forbidden, and otherwise gives the stock result with one warning. */
template <typename TFilter>
void
ExpectFallback(TFilter & filter, const std::function<bool()> & isRight, std::initializer_list<std::string> causeAndCure)
{
  OclRuntime::SetFallback(itk::OclFallback::Forbid);
  const std::string error = ErrorOf([&] { filter.Update(); });
  EXPECT_TRUE(Mentions(error, { "OclUnsupportedError", filter.GetNameOfClass(), "ITK_OCL_FALLBACK" }));
  EXPECT_TRUE(Mentions(error, causeAndCure));
  EXPECT_EQ(filter.GetLastExecutionSite(), OclExecutionSite::None);

  OclRuntime::SetFallback(itk::OclFallback::Warn);
  const auto warnings = WarningsOf([&] {
    filter.Update();
    filter.Modified();
    filter.Update();
  });
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_TRUE(Mentions(warnings.front(), causeAndCure));
  EXPECT_EQ(filter.GetLastExecutionSite(), OclExecutionSite::Host);
  EXPECT_TRUE(isRight());
}

TEST(Fallback, NoDevice)
{
  const BlurTwins twins(MakeImage<Picture>({ 20, 10 }));
  twins.Configure([](auto & filter) { filter.SetVariance(2.0); });
  OclRuntime::SetDeviceSelector("abacus");
  ExpectFallback(*twins.ours, [&] { return twins.Agree(); }, { "abacus", "ITK_OCL_DEVICE" });
}

TEST(Fallback, BoundaryConditionWithAResidentInput)
{
  OclRuntime::SetForceSeparateMemory(true);
  const auto input = MakeImage<Picture>({ 20, 10 });
  input->MoveToDevice();
  itk::ConstantBoundaryCondition<Picture> zeros;
  const BlurTwins                         twins(input);
  twins.Configure([&](auto & filter) {
    filter.SetVariance(2.0);
    filter.SetInputBoundaryCondition(&zeros);
  });
  ExpectFallback(*twins.ours, [&] { return twins.Agree(); }, { "boundary condition", "ZeroFlux" });
}

TEST(Fallback, SubclassOfAnInterpolator)
{
  class Constant : public itk::LinearInterpolateImageFunction<Picture>
  {
  public:
    using Pointer = itk::SmartPointer<Constant>;
    itkSimpleNewMacro(Constant);

    double
    EvaluateAtContinuousIndex(const ContinuousIndexType &) const override
    {
      return 5;
    }
  };
  const ResampleTwins<Picture> twins(MakeImage<Picture>({ 20, 10 }));
  twins.SetInterpolator<Constant>();
  ExpectFallback(*twins.ours, [&] { return twins.Agree(); }, { "LinearInterpolateImageFunction", "subclass" });
}

TEST(Fallback, TypesWithNoDeviceForm)
{
  using Waves = itk::Image<std::complex<float>, 2>;
  const auto input = MakeImage<Picture>({ 4, 3 });
  const auto toComplex = itk::OclCastImageFilter<Picture, Waves>::New();
  toComplex->SetInput(input);
  ExpectFallback(*toComplex,
                 [&] {
                   return toComplex->GetOutput()->GetPixel({ 1, 2 }) == input->GetPixel({ 1, 2 });
                 },
                 { "type of image" });

  using Five = itk::Image<short, 5>;
  const auto five = Five::New();
  five->SetRegions(Five::SizeType::Filled(2));
  five->Allocate();
  five->FillBuffer(3);
  const auto cast = itk::OclCastImageFilter<Five, Five>::New();
  cast->SetInput(five);
  ExpectFallback(*cast,
                 [&] {
                   return cast->GetOutput()->GetPixel({ 1, 1, 1, 1, 1 }) == 3;
                 },
                 { "5 dimensions", "at most 4" });
}

TEST(Fallback, BudgetTooSmall)
{
  OclRuntime::SetForceSeparateMemory(true);
  OclRuntime::SetMemoryLimit(100);
  const BlurTwins twins(MakeImage<Picture>({ 200, 100 }));
  ExpectFallback(
    *twins.ours, [&] { return twins.Agree(); }, { OclRuntime::GetDevice().Name, "100 B", "ITK_OCL_MEMORY_LIMIT" });
}
} // namespace
} // namespace test
