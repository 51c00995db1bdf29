// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"

#include "itkOclSmoothingRecursiveGaussianImageFilter.h"

#include "itkRGBPixel.h"
#include "itkVectorImage.h"

namespace test
{
namespace
{
using itk::Image;
using itk::OclImage;

template <typename TInput, typename TOutput = TInput>
using SmoothingTwins = Twins<itk::OclSmoothingRecursiveGaussianImageFilter<TInput, TOutput>,
                             itk::SmoothingRecursiveGaussianImageFilter<TInput, TOutput>>;

template <typename TInput, typename TOutput = TInput>
void
SweepSmoothing()
{
  Sweep(20, [](Random & random) {
    const auto input = MakeImage<TInput>(random, RandomShape(random, TInput::ImageDimension, 4));
    itk::FixedArray<double, TInput::ImageDimension> sigmas;
    for (unsigned int axis = 0; axis < TInput::ImageDimension; ++axis)
    {
      // Narrower, the filter overshoots, and an integer type wraps.
      const double narrowest = std::is_integral_v<ocl::ScalarOf<TOutput>> ? 1 : -1;
      sigmas[axis] = input->GetSpacing()[axis] * std::exp2(random.Real(narrowest, 7));
    }
    const SmoothingTwins<TInput, TOutput> twins(input);
    twins.Configure([&](auto & filter) { filter.SetSigmaArray(sigmas); });
    twins.ours->SetInPlace(random.OneIn(2));
    EXPECT_TRUE(twins.Agree(SmoothingTolerance(Snapshot(*input)), &random));
  });
}

TEST(SmoothingRecursiveGaussian, FloatingOutput)
{
  SweepSmoothing<Image<double, 2>>();
  SweepSmoothing<Image<float, 3>>();
  SweepSmoothing<OclImage<short, 4>, OclImage<float, 4>>();
}

TEST(SmoothingRecursiveGaussian, IntegerOutput)
{
  SweepSmoothing<Image<unsigned char, 3>>();
  SweepSmoothing<Image<long, 2>>();
}

TEST(SmoothingRecursiveGaussian, PixelsWithComponents)
{
  SweepSmoothing<Image<itk::RGBPixel<unsigned char>, 2>>();
  SweepSmoothing<itk::VectorImage<float, 2>>();
}

TEST(SmoothingRecursiveGaussian, Brain)
{
  const auto                            brain = ReadBrain();
  const SmoothingTwins<Image<float, 3>> twins(brain);
  twins.Configure([](auto & filter) { filter.SetSigma(2); });
  EXPECT_TRUE(twins.Agree(SmoothingTolerance(Snapshot(*brain))));
}

TEST(SmoothingRecursiveGaussian, RefusesWhatStockRefuses)
{
  for (const auto & setting : { std::pair(3, 1.0), std::pair(4, 0.0) })
  {
    const SmoothingTwins<Image<float, 3>> twins(MakeImage<Image<float, 3>>({ 8, setting.first, 8 }));
    twins.Configure([&](auto & filter) {
      filter.SetSigma(setting.second);
      EXPECT_NE(ErrorOf([&] { filter.Update(); }), "");
    });
  }
}

TEST(SmoothingRecursiveGaussian, InPlaceNeedsNoSecondImage)
{
  itk::OclRuntime::SetForceSeparateMemory(true);
  itk::OclRuntime::SetMemoryLimit(sizeof(float) * 64 * 64 * 64 * 10 / 6);
  const auto                            input = MakeImage<Image<float, 3>>({ 64, 64, 64 });
  const float * const                   buffer = input->GetBufferPointer();
  const SmoothingTwins<Image<float, 3>> twins(input);
  twins.ours->InPlaceOn();
  EXPECT_TRUE(twins.Agree(SmoothingTolerance(Snapshot(*input))));
  EXPECT_EQ(twins.ours->GetOutput()->GetBufferPointer(), buffer);
  EXPECT_EQ(input->GetBufferPointer(), nullptr);
}
} // namespace
} // namespace test
