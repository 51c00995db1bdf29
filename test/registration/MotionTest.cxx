// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Phantom.h"

#include "registration/Poses.h"
#include "registration/motion/Motion.h"

#include <random>

namespace test::registration
{
namespace
{
namespace motion = ocl::motion;

/** Frames of the phantom, each with its own motion, brightness and noise. The first is still. */
struct MovingPhantom
{
  MovingPhantom(Picture picture, int frameCount, double mostGrowth = 0)
    : frame(std::move(picture))
  {
    std::mt19937 random(5);
    const auto   upTo = [&random](double most) { return most * (random() / 0x1p31 - 1); };
    for (int number = 0; number < frameCount; ++number)
    {
      const double size = number == 0 ? 0 : 1;
      const double gain = 1 + upTo(0.4);
      toPhantom.push_back(Similarity(size * upTo(0.1),
                                     1 + size * upTo(mostGrowth),
                                     { size * upTo(7), size * upTo(7), frame.dimension == 3 ? size * upTo(5) : 0 }));
      frame.Fill(
        [&](const Coordinates & point) { return gain * Phantom(toPhantom.back()(point)) + 30 * gain + upTo(5); });
      pixels.insert(pixels.end(), frame.pixels.begin(), frame.pixels.end());
    }
  }

  std::vector<motion::FrameMotion>
  Estimate(const motion::Options & options) const
  {
    ocl::Job job("test");
    return motion::EstimateMotion(
      job, { frame.dimension, frame.grid, static_cast<std::int64_t>(toPhantom.size()), pixels.data() }, options);
  }

  /** A point of the reference must reach the same point of the phantom through every frame. */
  double
  GreatestErrorOf(const std::vector<motion::FrameMotion> & motions) const
  {
    double greatest = 0;
    for (std::size_t number = 0; number < motions.size(); ++number)
    {
      for (const Coordinates & point :
           { Coordinates{ 12, -9 }, Coordinates{ -10, 8, frame.dimension == 3 ? 7.0 : 0.0 } })
      {
        greatest = std::max(
          greatest, ocl::reg::DistanceBetween(toPhantom[number](motions[number].map(point)), motions[0].map(point)));
      }
    }
    return greatest;
  }

  Picture               frame;
  std::vector<PointMap> toPhantom;
  std::vector<float>    pixels;
};

TEST(Motion, IsFoundToATenthOfAPixel)
{
  for (const Picture & frame : { Picture({ 101, 90 }, { 0.8, 1 }, 0.3), Picture({ 42, 37, 23 }, { 2, 2, 3 }, 0.3) })
  {
    const double bound = 0.1 * ocl::reg::LengthsOfColumns(frame.grid.indexToPoint)[1];
    OclRuntime::SetForceSeparateMemory(frame.dimension == 3);
    const MovingPhantom rigid(frame, 6);
    const MovingPhantom growing(frame, 6, 0.05);
    EXPECT_LT(rigid.GreatestErrorOf(rigid.Estimate({})), bound);
    EXPECT_LT(rigid.GreatestErrorOf(rigid.Estimate({ false, 0 })), bound);
    EXPECT_LT(growing.GreatestErrorOf(growing.Estimate({ true })), bound);
    EXPECT_GT(growing.GreatestErrorOf(growing.Estimate({})), bound);
  }
}

TEST(Motion, ToTheMeanHasNoMean)
{
  const MovingPhantom series(Picture({ 80, 70 }, { 1, 1 }), 5);
  Coordinates         sum{};
  for (const motion::FrameMotion & frame : series.Estimate({}))
  {
    sum = ocl::Affine{ ocl::Affine::Identity().matrix, sum }(frame.map({}));
  }
  EXPECT_LT(ocl::reg::DistanceBetween(sum, {}), 1e-6);
}

TEST(Motion, FramesShareLaunchesUnlessTheBudgetIsSmall)
{
  OclRuntime::SetForceSeparateMemory(true);
  const MovingPhantom series(Picture({ 80, 70 }, { 1, 1 }), 100);
  const auto          whole = series.Estimate({ false, 0 });
  EXPECT_LT(OclRuntime::GetStatistics().Launches, 100);

  OclRuntime::SetMemoryLimit(1 << 20);
  const auto inParts = series.Estimate({ false, 0 });
  for (std::size_t frame = 0; frame < whole.size(); ++frame)
  {
    EXPECT_EQ(inParts[frame].map.offset, whole[frame].map.offset) << frame;
  }
  OclRuntime::SetMemoryLimit(1 << 17);
  EXPECT_TRUE(Mentions(ErrorOf([&] { series.Estimate({}); }), { "one frame needs", "ITK_OCL_MEMORY_LIMIT" }));
}

TEST(Motion, ABlankFrameSpoilsNoOther)
{
  MovingPhantom series(Picture({ 80, 70 }, { 1, 1 }), 5);
  std::fill(series.pixels.end() - 80 * 70, series.pixels.end(), 0);
  auto motions = series.Estimate({});
  EXPECT_FALSE(motions.back().Fits());
  motions.pop_back();
  EXPECT_LT(series.GreatestErrorOf(motions), 0.1);
  EXPECT_TRUE(Mentions(ErrorOf([&] { series.Estimate({ false, 4 }); }), { "frame 4", "flat" }));

  std::fill_n(&series.pixels[2 * 80 * 70], 80 * 70, 0);
  EXPECT_TRUE(series.Estimate({}).front().Fits());
}

TEST(Motion, KernelsStayInBounds)
{
  const MovingPhantom series(Picture({ 7, 6, 5 }, { 8, 8, 8 }), 2);
  EXPECT_NE(series.Estimate({}).back().map.offset, Coordinates{});
}
} // namespace
} // namespace test::registration
