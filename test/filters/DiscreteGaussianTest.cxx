// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"

#include "itkOclDiscreteGaussianImageFilter.h"

namespace test
{
namespace
{
using itk::Image;
using itk::OclImage;

template <typename TInput, typename TOutput>
using DiscreteTwins =
  Twins<itk::OclDiscreteGaussianImageFilter<TInput, TOutput>, itk::DiscreteGaussianImageFilter<TInput, TOutput>>;

template <typename TInput, typename TOutput = TInput>
void
SweepDiscrete()
{
  constexpr unsigned int dimension = TInput::ImageDimension;
  Sweep(30, [](Random & random) {
    const auto                         input = MakeImage<TInput>(random, RandomShape(random, dimension));
    itk::FixedArray<double, dimension> variances;
    std::generate(variances.begin(), variances.end(), [&] { return random.OneIn(8) ? 0 : random.Real(0.1, 9); });
    const double       error = random.Pick({ 0.1, 0.01, 0.001 });
    const int          width = random.Pick({ 3, 32, 32, 100 });
    const bool         usesSpacing = random.OneIn(2);
    const unsigned int axes = random.OneIn(3) ? random.Integer(0, dimension) : dimension;

    const DiscreteTwins<TInput, TOutput> twins(input);
    twins.Configure([&](auto & filter) {
      filter.SetVariance(variances);
      filter.SetMaximumError(error);
      filter.SetMaximumKernelWidth(width);
      filter.SetUseImageSpacing(usesSpacing);
      filter.SetFilterDimensionality(axes);
    });
    // ITK warns about each kernel that the width cuts short.
    WarningsOf([&] { EXPECT_TRUE(twins.Agree(SmoothingTolerance(Snapshot(*input), axes), &random)); });
  });
}

TEST(DiscreteGaussian, FloatingOutput)
{
  SweepDiscrete<Image<double, 1>>();
  SweepDiscrete<OclImage<short, 2>, OclImage<float, 2>>();
  SweepDiscrete<Image<float, 3>>();
}

TEST(DiscreteGaussian, IntegerOutput)
{
  SweepDiscrete<Image<int, 2>>();
  SweepDiscrete<Image<unsigned char, 4>>();
}

TEST(DiscreteGaussian, PixelsWithComponents)
{
  SweepDiscrete<Image<itk::Vector<float, 2>, 2>>();
}

TEST(DiscreteGaussian, Brain)
{
  const auto                                            brain = ReadBrain();
  const DiscreteTwins<Image<float, 3>, Image<float, 3>> twins(brain);
  twins.Configure([](auto & filter) { filter.SetVariance(2.0); });
  EXPECT_TRUE(twins.Agree(SmoothingTolerance(Snapshot(*brain))));
}
} // namespace
} // namespace test
