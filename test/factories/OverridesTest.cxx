// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "StockCases.h"

#include "itkOclOverrides.h"

#include "itkGradientMagnitudeRecursiveGaussianImageFilter.h"
#include "itkVersion.h"

namespace test
{
namespace
{
using itk::OclFactories;
using itk::OclRuntime;
using Overrides = FactoryTest;

/** Asks the factories as New() does, without compiling the stock filter. */
template <typename TStock>
bool
IsOverridden()
{
  const itk::LightObject::Pointer object = itk::ObjectFactoryBase::CreateInstance(typeid(TStock).name());
  if (object)
  {
    object->UnRegister();
  }
  return dynamic_cast<TStock *>(object.GetPointer()) && std::string(object->GetNameOfClass()).rfind("Ocl", 0) == 0;
}

template <typename TImage>
int
CountOverridesOf()
{
  using Floats = itk::Image<float, TImage::ImageDimension>;
  return IsOverridden<itk::CastImageFilter<TImage, Floats>>() + IsOverridden<itk::CastImageFilter<Floats, TImage>>() +
         IsOverridden<itk::ShrinkImageFilter<TImage, TImage>>() +
         IsOverridden<itk::ResampleImageFilter<TImage, TImage>>() +
         IsOverridden<itk::DiscreteGaussianImageFilter<TImage>>() +
         IsOverridden<itk::RecursiveGaussianImageFilter<TImage>>() +
         IsOverridden<itk::SmoothingRecursiveGaussianImageFilter<TImage>>() +
         IsOverridden<itk::BSplineDecompositionImageFilter<TImage, itk::Image<double, TImage::ImageDimension>>>() +
         IsOverridden<itk::MultiResolutionPyramidImageFilter<TImage, TImage>>() +
         IsOverridden<itk::RecursiveMultiResolutionPyramidImageFilter<TImage, TImage>>() +
         IsOverridden<itk::MaskImageFilter<TImage, itk::Image<unsigned char, TImage::ImageDimension>>>() +
         IsOverridden<itk::StatisticsImageFilter<TImage>>();
}

template <typename... TPixels>
int
CountOverrides()
{
  return ((CountOverridesOf<itk::Image<TPixels, 2>>() + CountOverridesOf<itk::Image<TPixels, 3>>()) + ...);
}

std::vector<Snapshot>
OutputsOf(StockFilter & filter)
{
  filter.Update();
  std::vector<Snapshot> outputs;
  for (unsigned int index = 0; index < filter.GetNumberOfIndexedOutputs(); ++index)
  {
    outputs.emplace_back(*filter.GetOutput(index));
  }
  return outputs;
}

void
ExpectOutputs(StockFilter & filter, const std::vector<Snapshot> & expected, double tolerance)
{
  const std::vector<Snapshot> outputs = OutputsOf(filter);
  ASSERT_EQ(outputs.size(), expected.size());
  for (std::size_t index = 0; index < outputs.size(); ++index)
  {
    EXPECT_TRUE(outputs[index].layout.region == expected[index].layout.region);
    EXPECT_TRUE(Matches(outputs[index], expected[index], { tolerance }));
  }
}

TEST_F(Overrides, ExistOnlyBetweenTheTwoCalls)
{
  const auto count = CountOverrides<unsigned char, short, unsigned short, float, double>;
  const auto others = itk::ObjectFactoryBase::GetRegisteredFactories();
  for (int round = 0; round < 2; ++round)
  {
    EXPECT_EQ(count(), 0);
    OclFactories::Register();
    const std::size_t classes = itk::OclObjectFactory::GetRegistered().GetClassOverrideNames().size();
    OclFactories::Register();
    EXPECT_EQ(count(), 120);
    EXPECT_EQ(itk::OclObjectFactory::GetRegistered().GetClassOverrideNames().size(), classes);
    OclFactories::Unregister();
    EXPECT_EQ(itk::ObjectFactoryBase::GetRegisteredFactories(), others);
  }
}

TEST_F(Overrides, GiveStockResultsOnTheDeviceAndStockBytesOffIt)
{
  const auto input = MakeImage<FloatVolume>({ 37, 22, 19 });
  for (const StockCase & one : StockCases())
  {
    SCOPED_TRACE(one.name);
    OclFactories::Unregister();
    const std::vector<Snapshot> expected = OutputsOf(*one.make(input));
    OclFactories::Register();

    OclFactories::SetMinimumPixels(std::nullopt);
    EXPECT_EQ(
      WarningsOf([&] { EXPECT_FALSE(UsesDevice([&] { ExpectOutputs(*one.make(input), expected, 0); })); }).size(), 0);

    OclFactories::SetMinimumPixels(0);
    for (const bool isSeparate : { false, true })
    {
      OclRuntime::SetForceSeparateMemory(isSeparate);
      EXPECT_TRUE(
        UsesDevice([&] { ExpectOutputs(*one.make(input), expected, one.tolerance * Snapshot(*input).Range()); }));
    }
  }
}

TEST_F(Overrides, OfAMaskAndASinkChooseAsTheOthersDo)
{
  const auto input = MakeImage<FloatVolume>({ 37, 22, 19 });
  const auto largestInside = [&input] {
    const auto mask = itk::MaskImageFilter<FloatVolume, FloatVolume>::New();
    mask->SetInput(input);
    mask->SetMaskImage(input);
    mask->SetMaskingValue(input->GetBufferPointer()[0]);
    mask->SetOutsideValue(1e9F);
    EXPECT_EQ(UsesDevice([&] { mask->Update(); }), OclFactories::GetMinimumPixels() == 0U);
    const auto statistics = itk::StatisticsImageFilter<FloatVolume>::New();
    statistics->SetInput(mask->GetOutput());
    EXPECT_EQ(UsesDevice([&] { statistics->Update(); }), OclFactories::GetMinimumPixels() == 0U);
    return statistics->GetMaximum();
  };
  OclFactories::Register();
  OclFactories::SetMinimumPixels(std::nullopt);
  EXPECT_EQ(largestInside(), 1e9F);
  OclFactories::SetMinimumPixels(0);
  EXPECT_EQ(largestInside(), 1e9F);
}

TEST_F(Overrides, ComputeNoMoreThanStockOffTheDevice)
{
  const auto input = MakeImage<FloatVolume>({ 40, 40, 40 });
  const auto regionsComputed = [&] {
    const StockFilter::Pointer pyramid = StockCaseNamed("Pyramid").make(input);
    pyramid->UpdateOutputInformation();
    pyramid->GetOutput()->SetRequestedRegion(FloatVolume::RegionType(FloatVolume::SizeType::Filled(2)));
    pyramid->GetOutput()->PropagateRequestedRegion();
    return std::pair(pyramid->GetOutput(2)->GetRequestedRegion(), input->GetRequestedRegion());
  };
  const auto stock = regionsComputed();
  ASSERT_NE(stock.first, input->GetLargestPossibleRegion());
  OclFactories::Register();
  EXPECT_EQ(regionsComputed(), stock);
}

TEST_F(Overrides, OutliveTheirFactory)
{
  OclFactories::Register();
  OclFactories::SetMinimumPixels(0);
  const StockFilter::Pointer filter = StockCaseNamed("Smoothing").make(MakeImage<FloatVolume>({ 9, 8, 7 }));
  OclFactories::Unregister();
  EXPECT_TRUE(UsesDevice([&] { filter->Update(); }));
  EXPECT_EQ(filter->GetReferenceCount(), 1);
}

TEST_F(Overrides, YieldToTheProgramsOwnFactory)
{
  using Stock = itk::ShrinkImageFilter<FloatVolume, FloatVolume>;
  struct OwnShrink : Stock
  {
    using Pointer = itk::SmartPointer<OwnShrink>;
    itkFactorylessNewMacro(OwnShrink);
  };
  struct OwnFactory : itk::ObjectFactoryBase
  {
    using Pointer = itk::SmartPointer<OwnFactory>;
    itkFactorylessNewMacro(OwnFactory);
    OwnFactory()
    {
      this->RegisterOverride(typeid(Stock).name(), "Own", "", true, itk::CreateObjectFunction<OwnShrink>::New());
    }
    const char *
    GetITKSourceVersion() const override
    {
      return ITK_SOURCE_VERSION;
    }
    const char *
    GetDescription() const override
    {
      return "";
    }
  };
  OclFactories::Register();
  const auto factory = OwnFactory::New();
  itk::ObjectFactoryBase::RegisterFactory(factory);
  EXPECT_NE(dynamic_cast<OwnShrink *>(Stock::New().GetPointer()), nullptr);
  factory->Disable(typeid(Stock).name());
  EXPECT_TRUE(IsOverridden<Stock>());
  itk::ObjectFactoryBase::UnRegisterFactory(factory);
}

TEST_F(Overrides, FallBackWithOneWarningEach)
{
  const auto input = MakeImage<FloatVolume>({ 21, 18, 17 });
  OclFactories::SetMinimumPixels(0);
  OclRuntime::SetDeviceSelector("abacus");
  for (const char * name : { "Smoothing", "CubicResampling", "Pyramid", "RecursivePyramid" })
  {
    SCOPED_TRACE(name);
    OclFactories::Unregister();
    const std::vector<Snapshot> expected = OutputsOf(*StockCaseNamed(name).make(input));
    OclFactories::Register();
    const StockFilter::Pointer filter = StockCaseNamed(name).make(input);

    OclRuntime::SetFallback(itk::OclFallback::Forbid);
    EXPECT_TRUE(
      Mentions(ErrorOf([&] { filter->Update(); }), { filter->GetNameOfClass(), "abacus", "ITK_OCL_FALLBACK" }));

    // The stock code of each makes inner filters, which are overrides too.
    OclRuntime::SetFallback(itk::OclFallback::Warn);
    const auto warnings = WarningsOf([&] { ExpectOutputs(*filter, expected, 0); });
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_TRUE(Mentions(warnings.front(), { filter->GetNameOfClass(), "abacus", "ITK_OCL_DEVICE" }));
  }
}

TEST_F(Overrides, ServeInsideAStockCompositeFilter)
{
  const auto input = MakeImage<FloatVolume>({ 23, 19, 17 });
  const auto make = [&]() -> StockFilter::Pointer {
    const auto filter = itk::GradientMagnitudeRecursiveGaussianImageFilter<FloatVolume>::New();
    filter->SetInput(input);
    return filter;
  };
  const std::vector<Snapshot> expected = OutputsOf(*make());
  OclFactories::Register();
  OclFactories::SetMinimumPixels(0);
  for (const bool isSeparate : { false, true })
  {
    OclRuntime::SetForceSeparateMemory(isSeparate);
    EXPECT_TRUE(UsesDevice([&] { ExpectOutputs(*make(), expected, 1e-4 * expected.front().Range()); }));
  }
}

/** The composite's inner images are OclImages too, whichever of its filters are ours. */
TEST_F(Overrides, StockSmoothingOfAGraftedOclImage)
{
  using Resident = itk::OclImage<float, 3>;
  const auto     input = MakeImage<FloatVolume>({ 23, 19, 17 });
  const Snapshot expected = OutputsOf(*StockCaseNamed("Smoothing").make(input)).front();
  const auto     expectCpuValues = [&](bool usesDevice) {
    for (const bool isSeparate : { false, true })
    {
      OclRuntime::SetForceSeparateMemory(isSeparate);
      const auto grafted = Resident::New();
      grafted->CopyInformation(input);
      grafted->SetRegions(input->GetBufferedRegion());
      grafted->Allocate();
      const auto cast = itk::CastImageFilter<FloatVolume, Resident>::New();
      cast->SetInput(input);
      cast->GraftOutput(grafted);
      const auto smooth = itk::SmoothingRecursiveGaussianImageFilter<Resident>::New();
      smooth->SetInput(cast->GetOutput());
      smooth->SetSigma(2);
      EXPECT_EQ(UsesDevice([&] { smooth->Update(); }), usesDevice);
      EXPECT_TRUE(Matches(Snapshot(*smooth->GetOutput()), expected, SmoothingTolerance(Snapshot(*input))));
      EXPECT_TRUE(Matches(Snapshot(*grafted), Snapshot(*input)));
    }
  };
  OclFactories::SetMinimumPixels(0);
  expectCpuValues(false);
  OclFactories::Register();
  expectCpuValues(false);
  itk::RegisterOclOverride<itk::OclCastImageFilter<FloatVolume, Resident>>();
  expectCpuValues(true);
  itk::RegisterOclOverride<itk::OclRecursiveGaussianImageFilter<Resident>>();
  expectCpuValues(true);
  itk::RegisterOclOverride<itk::OclSmoothingRecursiveGaussianImageFilter<Resident>>();
  expectCpuValues(true);
  OclFactories::SetMinimumPixels(std::nullopt);
  expectCpuValues(false);
}

TEST_F(Overrides, TemplateAddsAnotherType)
{
  using Field = itk::Image<itk::Vector<float, 2>, 2>;
  const auto input = MakeImage<Field>({ 37, 21 });
  const auto smoothed = [&] {
    const auto filter = itk::SmoothingRecursiveGaussianImageFilter<Field>::New();
    filter->SetInput(input);
    filter->Update();
    return Snapshot(*filter->GetOutput());
  };
  const Snapshot expected = smoothed();
  OclFactories::SetMinimumPixels(0);
  itk::RegisterOclOverrides<Field>();
  EXPECT_TRUE((IsOverridden<itk::ResampleImageFilter<Field, Field>>()));
  EXPECT_TRUE(UsesDevice([&] { EXPECT_TRUE(Matches(smoothed(), expected, SmoothingTolerance(Snapshot(*input)))); }));
  OclFactories::Unregister();
  EXPECT_FALSE(UsesDevice(smoothed));
}
} // namespace
} // namespace test
