// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Sweeps.h"

#include "itkOclBinShrinkImageFilter.h"
#include "itkOclConstantPadImageFilter.h"
#include "itkOclFlipImageFilter.h"
#include "itkOclPermuteAxesImageFilter.h"
#include "itkOclRegionOfInterestImageFilter.h"

#include "itkRGBPixel.h"

namespace test
{
namespace
{
using Colors = itk::Image<itk::RGBPixel<unsigned char>, 2>;

template <typename TFilter>
constexpr unsigned int DimensionOf = std::decay_t<TFilter>::InputImageDimension;

TEST(Grids, RegionOfInterest)
{
  const auto configure = [](Random & random, auto & filter, const Shape & shape) {
    filter.SetRegionOfInterest(ocl::ToImageRegion<DimensionOf<decltype(filter)>>(RandomPartOf(random, shape.region)));
  };
  SweepFilter<itk::OclRegionOfInterestImageFilter<Floats, Floats>>({ 0, 0, 12 }, configure);
  SweepFilter<itk::OclRegionOfInterestImageFilter<Shorts, itk::Image<float, 2>>>({}, configure);
}

TEST(Grids, ConstantPad)
{
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    filter.SetPadLowerBound(RandomSize<DimensionOf<decltype(filter)>>(random, 0, 9));
    filter.SetPadUpperBound(RandomSize<DimensionOf<decltype(filter)>>(random, 0, 9));
    auto constant = filter.GetConstant();
    constant = random.Integer(0, 255);
    filter.SetConstant(constant);
  };
  SweepFilter<itk::OclConstantPadImageFilter<Floats, Floats>>({ 0, 0, 12 }, configure);
  SweepFilter<itk::OclConstantPadImageFilter<Colors, Colors>>({}, configure);
}

TEST(Grids, ARequestForPaddingAloneReadsNothing)
{
  const auto filter = itk::OclConstantPadImageFilter<Floats, Floats>::New();
  Random     random(1);
  filter->SetInput(MakeImage<Floats>(random, { { { 0, 0, -9 }, { 3, 4, 5, 1 } } }));
  filter->SetPadLowerBound({ 4, 0, 0 });
  filter->SetConstant(7);
  filter->UpdateOutputInformation();
  filter->GetOutput()->SetRequestedRegion({ { -4, 0, -9 }, { 2, 4, 5 } });
  filter->Update();
  EXPECT_EQ(Snapshot(*filter->GetOutput()).values, std::vector<long double>(40, 7));
}

TEST(Grids, Flip)
{
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    auto axes = filter.GetFlipAxes();
    std::generate(axes.begin(), axes.end(), [&] { return random.OneIn(2); });
    filter.SetFlipAxes(axes);
    filter.SetFlipAboutOrigin(random.OneIn(2));
  };
  SweepFilter<itk::OclFlipImageFilter<Floats>>({ 0, 0, 12 }, configure);
  SweepFilter<itk::OclFlipImageFilter<Colors>>({}, configure);
}

TEST(Grids, PermuteAxes)
{
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    auto order = filter.GetOrder();
    for (int step = random.Integer(0, 23); step > 0; --step)
    {
      std::next_permutation(order.begin(), order.end());
    }
    filter.SetOrder(order);
  };
  SweepFilter<itk::OclPermuteAxesImageFilter<Floats>>({ 0, 0, 12 }, configure);
  SweepFilter<itk::OclPermuteAxesImageFilter<itk::Image<float, 4>>>({}, configure);
  SweepFilter<itk::OclPermuteAxesImageFilter<Colors>>({}, configure);
}

TEST(Grids, BinShrink)
{
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    for (unsigned int axis = 0; axis < DimensionOf<decltype(filter)>; ++axis)
    {
      filter.SetShrinkFactor(axis, random.Pick({ 1, 3, 4 }));
    }
    filter.SetShrinkFactor(0, random.Pick({ 3, 4 }));
    if (random.OneIn(3))
    {
      filter.SetShrinkFactors(2);
    }
  };
  SweepFilter<itk::OclBinShrinkImageFilter<Floats, Floats>>({ 1e-6, 0, 9, 7 }, configure);
  SweepFilter<itk::OclBinShrinkImageFilter<Shorts, Shorts>>({ 1e-6, 0, 9, 7 }, configure);
  SweepFilter<itk::OclBinShrinkImageFilter<Colors, Colors>>({ 1e-6, 0, 6, 7 }, configure);
}

TEST(SmallCases, Grids)
{
  const auto                                                    input = MakeImage<Floats>({ 13, 5, 3 });
  const TwinsOf<itk::OclConstantPadImageFilter<Floats, Floats>> pad(input);
  pad.Configure([](auto & filter) { filter.SetPadBound({ 2, 1, 1 }); });
  EXPECT_TRUE(pad.Agree());

  const TwinsOf<itk::OclPermuteAxesImageFilter<Floats>> permute(input);
  permute.Configure([](auto & filter) { filter.SetOrder(itk::FixedArray<unsigned int, 3>(std::array{ 1U, 2U, 0U })); });
  EXPECT_TRUE(permute.Agree());
}
} // namespace
} // namespace test
