// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"

#include "itkOclRecursiveGaussianImageFilter.h"

namespace test
{
namespace
{
using itk::Image;
using itk::OclImage;

template <typename TInput, typename TOutput = TInput>
using GaussianTwins =
  Twins<itk::OclRecursiveGaussianImageFilter<TInput, TOutput>, itk::RecursiveGaussianImageFilter<TInput, TOutput>>;

template <typename TTwins>
testing::AssertionResult
Agree(const TTwins & twins, unsigned int axis, double sigma, int order, Random * random = nullptr)
{
  twins.Configure([&](auto & filter) {
    filter.SetDirection(axis);
    filter.SetSigma(sigma);
    filter.SetOrder(static_cast<itk::GaussianOrderEnum>(order));
  });
  const Tolerance tolerance = order == 0 ? SmoothingTolerance(Snapshot(*twins.stock->GetInput()))
                                         : Tolerance{ 1e-4 * twins.UpdateStock().Range(), 1 };
  return twins.Agree(tolerance, random) << " (axis " << axis << ", sigma " << sigma << ", order " << order << ')';
}

template <typename TInput, typename TOutput = TInput>
void
SweepGaussian()
{
  Sweep(40, [](Random & random) {
    Shape              shape = RandomShape(random, TInput::ImageDimension);
    const unsigned int axis = random.Integer(0, TInput::ImageDimension - 1);
    shape.region.size[axis] = std::max<std::int64_t>(shape.region.size[axis], 4);

    const GaussianTwins<TInput, TOutput> twins(MakeImage<TInput>(random, shape));
    const bool                           normalizes = random.OneIn(2);
    twins.Configure([&](auto & filter) { filter.SetNormalizeAcrossScale(normalizes); });
    twins.ours->SetMaximumLocalBufferSize(random.Pick({ 1024, 32768, 32768 }));
    EXPECT_TRUE(Agree(twins, axis, shape.spacing[axis] * std::exp2(random.Real(-1, 4)), random.Integer(0, 2), &random));
  });
}

TEST(RecursiveGaussian, FloatingOutput)
{
  SweepGaussian<Image<double, 1>>();
  SweepGaussian<Image<unsigned short, 2>, OclImage<float, 2>>();
  SweepGaussian<Image<float, 3>>();
}

TEST(RecursiveGaussian, IntegerOutput)
{
  SweepGaussian<OclImage<signed char, 4>, Image<short, 4>>();
}

TEST(RecursiveGaussian, AccurateFromHalfAPixelTo128)
{
  // A large mean under the detail, as in CT, is what float finds hardest.
  const auto input = MakeImage<Image<float, 3>>({ 700, 600, 1 });
  std::for_each_n(input->GetBufferPointer(), 700 * 600, [](float & value) { value = 1000 + value / 1000; });
  const GaussianTwins<Image<float, 3>> twins(input);
  for (const double sigma : { 0.5, 1.0, 4.0, 16.0, 64.0, 128.0 })
  {
    for (int order = 0; order <= 2; ++order)
    {
      EXPECT_TRUE(Agree(twins, 0, sigma, order));
      EXPECT_TRUE(Agree(twins, 1, sigma, order));
    }
  }
}

TEST(RecursiveGaussian, AnyLineLengthInBoundedMemory)
{
  itk::OclRuntime::SetForceSeparateMemory(true);
  using Size = std::array<std::int64_t, 3>;
  for (const Size & size :
       { Size{ 5000, 64, 64 }, Size{ 100000, 8, 4 }, Size{ 8, 4, 100000 }, Size{ 37, 211, 4 }, Size{ 211, 37, 4 } })
  {
    const GaussianTwins<Image<float, 3>> twins(MakeImage<Image<float, 3>>({ size[0], size[1], size[2] }));
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      itk::OclRuntime::ReleaseIdleMemory();
      itk::OclRuntime::ResetStatistics();
      EXPECT_TRUE(Agree(twins, axis, 3, 0));
      // Where a group has one item, a tile has only 32 samples for its 10 numbers of state.
      const auto   length = static_cast<double>(size[axis]);
      const double volumes =
        itk::OclRuntime::GetDevice().LargestWorkGroup == 1 ? 2.01 + 10 * std::ceil(length / 32) / length : 2.2;
      EXPECT_LE(itk::OclRuntime::GetStatistics().PeakBytes, volumes * sizeof(float) * size[0] * size[1] * size[2]);
    }
  }
}

TEST(RecursiveGaussian, RefusesWhatStockRefuses)
{
  const GaussianTwins<Image<float, 3>> twins(MakeImage<Image<float, 3>>({ 8, 3, 8 }));
  for (const auto & setting : { std::pair(1, 1.0), std::pair(3, 1.0), std::pair(0, 0.0) })
  {
    twins.Configure([&](auto & filter) {
      filter.SetDirection(setting.first);
      filter.SetSigma(setting.second);
      EXPECT_NE(ErrorOf([&] { filter.Update(); }), "");
      filter.ResetPipeline();
    });
  }
  EXPECT_TRUE(Agree(twins, 0, 1, 0));
}

TEST(RecursiveGaussian, NamesTheSmallestLocalBuffer)
{
  const GaussianTwins<Image<float, 3>> twins(MakeImage<Image<float, 3>>({ 50, 3, 2 }));
  twins.ours->SetMaximumLocalBufferSize(8);
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "SetMaximumLocalBufferSize with at least 44" }));
  for (const itk::SizeValueType bytes : { 44UL, 1UL << 40 })
  {
    twins.ours->SetMaximumLocalBufferSize(bytes);
    EXPECT_TRUE(Agree(twins, 0, 2, 0));
  }
}
} // namespace
} // namespace test
