// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"

#include "itkOclMaskImageFilter.h"

#include "itkConstantPadImageFilter.h"
#include "itkRGBPixel.h"
#include "itkRegionOfInterestImageFilter.h"

namespace test
{
namespace
{
template <typename TInput, typename TMask, typename TOutput = TInput>
using MaskTwins = Twins<itk::OclMaskImageFilter<TInput, TMask, TOutput>, itk::MaskImageFilter<TInput, TMask, TOutput>>;

/** It has the values 0, 1 and 2. */
template <typename TMask>
typename TMask::Pointer
MakeMask(Random & random, const Shape & shape)
{
  auto mask = MakeImage<TMask>(random, shape);
  std::generate_n(mask->GetBufferPointer(), shape.region.PixelCount(), [&] { return random.Integer(0, 2); });
  return mask;
}

template <typename TInput, typename TMask, typename TOutput = TInput>
void
SweepMask(const typename TOutput::PixelType & outside)
{
  Sweep(18, [&](Random & random) {
    const Shape                             shape = RandomShape(random, TInput::ImageDimension);
    const MaskTwins<TInput, TMask, TOutput> twins(MakeImage<TInput>(random, shape));
    const auto                              mask = MakeMask<TMask>(random, shape);
    const bool                              keepsDefaults = random.OneIn(3);
    twins.Configure([&](auto & filter) {
      filter.SetMaskImage(mask);
      if (!keepsDefaults)
      {
        filter.SetMaskingValue(2);
        filter.SetOutsideValue(outside);
      }
    });
    EXPECT_TRUE(twins.Agree({}, &random));
  });
}

TEST(Mask, Scalars)
{
  SweepMask<itk::Image<float, 3>, itk::Image<unsigned char, 3>>(-7.5F);
  SweepMask<itk::Image<short, 2>, itk::OclImage<float, 2>, itk::OclImage<int, 2>>(100000);
}

TEST(Mask, PixelsWithComponents)
{
  const std::array<unsigned char, 3> colour{ 1, 2, 3 };
  SweepMask<itk::Image<itk::RGBPixel<unsigned char>, 2>, itk::Image<unsigned char, 2>>(colour.data());
  std::array<float, 3> values{ 4, 5, 6 };
  SweepMask<itk::VectorImage<float, 3>, itk::Image<unsigned char, 3>>({ values.data(), 3 });
}

using Floats = itk::Image<float, 3>;
using Flags = itk::Image<unsigned char, 3>;

TEST(Mask, InPlace)
{
  Sweep(6, [](Random & random) {
    const Shape                    shape = RandomShape(random, 3);
    const auto                     input = MakeImage<Floats>(random, shape);
    const MaskTwins<Floats, Flags> twins(input);
    twins.Configure([mask = MakeMask<Flags>(random, shape)](auto & filter) { filter.SetMaskImage(mask); });
    twins.ours->InPlaceOn();
    EXPECT_TRUE(twins.Agree());
  });
}

TEST(Mask, MadeFromAPartOfTheInput)
{
  const auto                      input = MakeImage<Floats>({ 9, 8, 7 });
  const MaskTwins<Floats, Floats> twins(input);
  const auto                      part = itk::RegionOfInterestImageFilter<Floats, Floats>::New();
  part->SetInput(input);
  part->SetRegionOfInterest(Floats::RegionType({ 4, 3, 2 }));
  const auto pad = itk::ConstantPadImageFilter<Floats, Floats>::New();
  pad->SetInput(part->GetOutput());
  pad->SetPadUpperBound({ 5, 5, 5 });
  twins.Configure([&pad](auto & filter) { filter.SetMaskImage(pad->GetOutput()); });
  twins.ours->Update();
  EXPECT_TRUE(Matches(Snapshot(*twins.ours->GetOutput()), twins.UpdateStock()));
}

TEST(Mask, ThrowsWhereTheStockFilterDoes)
{
  const MaskTwins<Floats, Flags> twins(MakeImage<Floats>({ 9, 8, 7 }));
  const auto                     expectErrors = [&twins] {
    EXPECT_NE(ErrorOf([&] { twins.stock->Update(); }), "");
    EXPECT_NE(ErrorOf([&] { twins.ours->Update(); }), "");
  };
  expectErrors();
  twins.Configure([mask = MakeImage<Flags>({ 9, 8, 6 })](auto & filter) { filter.SetMaskImage(mask); });
  expectErrors();

  const auto vectors = itk::OclMaskImageFilter<itk::VectorImage<float, 3>, Flags>::New();
  vectors->SetInput(MakeImage<itk::VectorImage<float, 3>>({ 9, 8, 7 }));
  vectors->SetMaskImage(MakeImage<Flags>({ 9, 8, 7 }));
  std::array<float, 2> tooFew{ 1, 2 };
  vectors->SetOutsideValue({ tooFew.data(), 2 });
  EXPECT_TRUE(Mentions(ErrorOf([&] { vectors->Update(); }), { "Number of components" }));
}

TEST(Mask, AConstantFallsBack)
{
  const MaskTwins<Floats, Flags> twins(MakeImage<Floats>({ 9, 8, 7 }));
  twins.Configure([](auto & filter) { filter.SetConstant2(1); });
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "constant", "forbidden" }));
  itk::OclRuntime::SetFallback(itk::OclFallback::Warn);
  EXPECT_EQ(WarningsOf([&] { EXPECT_TRUE(twins.Agree()); }).size(), 1U);
}

TEST(SmallCases, Mask)
{
  Random                         random(1);
  const MaskTwins<Floats, Flags> twins(MakeImage<Floats>({ 13, 5, 3 }));
  twins.Configure(
    [mask = MakeMask<Flags>(random, ShapeOfSize({ 13, 5, 3 }))](auto & filter) { filter.SetMaskImage(mask); });
  EXPECT_TRUE(twins.Agree());
}
} // namespace
} // namespace test
