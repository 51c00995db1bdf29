// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Phantom.h"

#include <cmath>
#include <numeric>
#include <random>

// Hot pixels, padding, signed images and sparse beads.

namespace test::registration
{
namespace
{
using Warnings = std::vector<std::string>;

const PointMap    shifted = Similarity(0, 1, { 4, -3 });
const std::string idle = "(NumberOfResolutions 1) (MaximumNumberOfIterations 0)";
const std::string byGravity = "(AutomaticTransformInitializationMethod CenterOfGravity)";

/** Both images have one grid, as those of one camera do. */
Pair
PairOf(const Picture & grid, const std::function<double(const Coordinates &)> & scene)
{
  Pair pair(2, shifted);
  pair.fixed = Picture(grid).Fill([&](const Coordinates & point) { return scene(shifted(point)); });
  pair.moving = Picture(grid).Fill(scene);
  return pair;
}

Pair
Tissue()
{
  return PairOf(Picture({ 80, 70 }, { 1, 1 }), Phantom);
}

Pair
Beads(const Picture & grid, double sigma, double noise = 0)
{
  std::minstd_rand random;
  return PairOf(grid, [&](const Coordinates & point) {
    double sum = noise * static_cast<double>(random() % 1000) / 1000;
    for (const auto & [x, y] : { std::pair(-30, -22), std::pair(25, -17), std::pair(3, 8), std::pair(-14, 27) })
    {
      sum += 100 * std::exp(-std::pow(std::hypot(point[0] - x, point[1] - y, point[2]) / sigma, 2) / 2);
    }
    return sum;
  });
}

void
ExpectShiftAtStart(const Pair & pair, const std::string & transform, double tolerance)
{
  ocl::Registrar registrar(pair.Request({ Stage(transform, idle + byGravity) }));
  registrar.Run();
  const Coordinates found = Apply(*registrar.GetTransform(), {});
  EXPECT_LT(std::hypot(found[0] - 4, found[1] + 3), tolerance) << transform;
}
} // namespace

TEST(Intensities, HotPixelsAreReplacedAndNamed)
{
  for (const auto & [metric, value] : { std::pair("AdvancedMattesMutualInformation", 60000.0F),
                                        std::pair("AdvancedMattesMutualInformation", -4000.0F),
                                        std::pair("AdvancedMeanSquares", 1e30F),
                                        std::pair("AdvancedNormalizedCorrelation", 4095.0F) })
  {
    SCOPED_TRACE(metric + (' ' + std::to_string(value)));
    Pair pair = Tissue();
    for (const int pixel : { 0, 1500, 2841, 4777 })
    {
      pair.fixed.pixels[pixel] = pair.moving.pixels[pixel] = value;
    }
    ocl::Registrar registrar(pair.Request({ Stage("translation", std::string("(Metric ") + metric + ')') }));
    registrar.Run();
    EXPECT_LT(pair.ErrorOf(*registrar.GetTransform()), 0.1);
    ASSERT_EQ(registrar.GetWarnings().size(), 2);
    EXPECT_TRUE(Mentions(registrar.GetWarnings()[1], { "the moving image has 4 hot or cold", "ReplaceOutlierPixels" }));
  }
}

TEST(Intensities, ClustersLinesAndHotPixelsOfEveryStrength)
{
  Pair cluster = Tissue();
  Pair line = Tissue();
  Pair graded = Tissue();
  for (int step = 0; step < 80; ++step)
  {
    cluster.fixed.pixels[2841 + step % 3 + 80 * (step / 3 % 3)] = 60000;
    line.fixed.pixels[80 * 33 + step] = 60000;
    graded.fixed.pixels[67 * step] = static_cast<float>(2000 + 700 * step);
  }
  for (const auto & [pair, count] : { std::pair(&cluster, "9"), std::pair(&line, "80"), std::pair(&graded, "80") })
  {
    ocl::Registrar registrar(pair->Request({ Stage("translation") }));
    registrar.Run();
    EXPECT_LT(pair->ErrorOf(*registrar.GetTransform()), 0.1) << count;
    ASSERT_EQ(registrar.GetWarnings().size(), 1);
    EXPECT_TRUE(Mentions(registrar.GetWarnings()[0], { std::string("the fixed image has ") + count + " hot" }));
  }
}

TEST(Intensities, HotPixelsStayIfAskedOrMasked)
{
  Pair pair = Tissue();
  pair.fixed.pixels[0] = 60000;
  const auto squares = [&](const std::string & entries) {
    ocl::Registrar registrar(pair.Request({ Stage("translation", entries + R"((Metric AdvancedMeanSquares)
      (NumberOfResolutions 1) (ImagePyramidSchedule 0 0) (ImageSampler Full) (MaximumNumberOfIterations 1))") }));
    registrar.Run();
    return registrar.GetStatus().metricValue;
  };
  EXPECT_NEAR(squares("(ReplaceOutlierPixels false)") - squares(""), 60000.0 * 60000 / (80 * 70), 100);

  Picture mask = pair.fixed;
  mask.Fill([](const Coordinates & point) { return point[0] > -30; });
  auto request = pair.Request({ Stage("translation", idle) });
  request.fixedMasks = { mask };
  EXPECT_EQ(WarningsOf(request), Warnings());
}

TEST(Intensities, HotPixelsAreFoundInBlocks)
{
  Pair pair = PairOf(Picture({ 500, 400 }, { 0.15, 0.15 }), Phantom);
  for (std::size_t pixel = 0; pixel < pair.fixed.pixels.size(); pixel += 503)
  {
    pair.fixed.pixels[pixel] = 60000;
  }
  const auto request = pair.Request({ Stage("translation", R"((NumberOfResolutions 1) (MaximumNumberOfIterations 3)
    (FixedImagePyramid FixedShrinkingImagePyramid) (MovingImagePyramid MovingShrinkingImagePyramid)
    (ImagePyramidSchedule 3 3))") });
  OclRuntime::SetForceSeparateMemory(true);
  const Warnings            warnings = WarningsOf(request);
  const std::vector<double> parameters = ParametersOf(request);
  ASSERT_EQ(warnings.size(), 1);
  OclRuntime::SetMemoryLimit(750'000);
  EXPECT_EQ(WarningsOf(request), warnings);
  EXPECT_EQ(ParametersOf(request), parameters);
}

TEST(Intensities, AnOrdinaryImageCostsOneHistogram)
{
  const auto launchesWith = [pair = Tissue()](const std::string & entries) {
    OclRuntime::ResetStatistics();
    EXPECT_EQ(WarningsOf(pair.Request({ Stage("translation", idle + entries) })), Warnings());
    return OclRuntime::GetStatistics().Launches;
  };
  EXPECT_EQ(launchesWith(""), launchesWith("(ReplaceOutlierPixels false)") + 2);
}

TEST(Intensities, PaddingIsNamed)
{
  const auto warningsWith = [](double padding, const std::function<double(const Coordinates &)> & scene) {
    const Pair pair = PairOf(Picture({ 80, 70 }, { 1, 1 }), [&](const Coordinates & point) {
      return std::hypot(point[0], point[1]) < 35 ? scene(point) : padding;
    });
    return WarningsOf(pair.Request({ Stage("translation", idle) }));
  };
  EXPECT_TRUE(Mentions(warningsWith(-32768, Phantom).at(0), { "the fixed image", "extreme value -32768", "mask" }));
  EXPECT_EQ(warningsWith(-200, Phantom), Warnings());
  EXPECT_EQ(warningsWith(0, [](const Coordinates &) { return 255; }), Warnings());
}

TEST(Intensities, BeadsAreNotHotPixels)
{
  for (const Picture & grid : { Picture({ 121, 101 }, { 1, 1 }), Picture({ 81, 71, 9 }, { 1, 1, 1 }) })
  {
    for (const double sigma : { 0.2, 0.5, 0.8, 2.0 })
    {
      for (const double noise : { 0.0, 0.3, 3.0 })
      {
        EXPECT_EQ(WarningsOf(Beads(grid, sigma, noise).Request({ Stage("translation", idle) })), Warnings())
          << grid.dimension << "D, sigma " << sigma << ", noise " << noise;
      }
    }
  }
}

TEST(Intensities, TheCentreOfGravityFindsEveryBead)
{
  Pair pair = Beads(Picture({ 401, 301 }, { 1, 1 }), 0.8);
  for (const char * transform : { "translation", "rigid", "affine" })
  {
    ExpectShiftAtStart(pair, transform, 1e-3);
  }
  pair.fixed.pixels[77] = 60000;
  ExpectShiftAtStart(pair, "rigid", 1e-3);
}

TEST(Intensities, TheCentreOfGravityOfSignedImages)
{
  const Pair   plain = PairOf(Picture({ 110, 100 }, { 1, 1 }), Phantom);
  const auto & pixels = plain.fixed.pixels;
  const double mean = std::accumulate(pixels.begin(), pixels.end(), 0.0) / static_cast<double>(pixels.size());
  // A z-score, a sum just off 0, Hounsfield units, and a dark subject.
  for (const auto & [factor, offset] :
       { std::pair(0.02, -0.02 * mean), std::pair(1.0, 1 - mean), std::pair(7.0, -1000.0), std::pair(-1.0, 0.0) })
  {
    SCOPED_TRACE(std::to_string(factor) + " x + " + std::to_string(offset));
    ExpectShiftAtStart(PairOf(plain.fixed,
                              [factor = factor, offset = offset](const Coordinates & point) {
                                return factor * Phantom(point) + offset;
                              }),
                       "rigid",
                       0.01);
  }
}
} // namespace test::registration
