// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Phantom.h"

#include <cmath>

// A message names the cause that holds, and not the other causes of the same symptom.

namespace test::registration
{
namespace
{
const PointMap    slight = Similarity(0, 1, { 2, -1.5 });
const std::string brief = R"((NumberOfResolutions 1) (MaximumNumberOfIterations 3) (Metric AdvancedMeanSquares)
  (ImagePyramidSchedule 0 0) (AutomaticTransformInitialization false))";

OclParameterMap
BriefStage(const std::string & entries = "")
{
  return WithEntries(Stage("translation", brief), entries);
}

void
ExpectCause(const std::string & message, const std::string & cause, const std::string & otherCause)
{
  EXPECT_TRUE(Mentions(message, { cause }));
  EXPECT_EQ(message.find(otherCause), std::string::npos) << message;
}

Picture
MaskWhere(const std::function<bool(const Coordinates &)> & isSet)
{
  return Picture({ 90, 80 }, { 1, 1 }).Fill(isSet);
}
} // namespace

TEST(Diagnosis, WhyTheGradientIsZero)
{
  const auto warningOf = [](const Pair & pair, const std::string & entries) {
    const std::vector<std::string> warnings = WarningsOf(pair.Request({ BriefStage(entries) }));
    return warnings.empty() ? "" : warnings.back();
  };
  Pair pair(2, slight);
  EXPECT_EQ(warningOf(pair, ""), "");
  ExpectCause(warningOf(pair, "(MovingImageDerivativeScales 0 0)"), "scaled by 0", "flat");
  ExpectCause(
    warningOf(pair, "(Registration MultiMetricMultiResolutionRegistration) (Metric0Weight 0)"), "the weight 0", "flat");
  ExpectCause(warningOf(pair, "(Metric TransformBendingEnergyPenalty)"), "only a penalty", "flat");

  pair.moving = pair.fixed = Picture({ 33, 33 }, { 1, 1 }).Fill(Phantom);
  ExpectCause(warningOf(pair, "(ImageSampler Full) (Optimizer StandardGradientDescent)"), "agree", "flat");

  pair.moving.Fill([](const Coordinates & point) { return Phantom(point) / 1000; });
  ExpectCause(warningOf(pair, "(MovingInternalImagePixelType short)"), "drops the fractions", "fixed image");

  pair.moving.Fill([](const Coordinates &) { return 7; });
  ExpectCause(warningOf(pair, "(MovingInternalImagePixelType short)"), "the one value 7", "fractions");
}

TEST(Diagnosis, WhyTheFixedMaskLeavesNothing)
{
  const Pair pair(2, slight);
  const auto failureWith = [&](const Picture & mask) {
    auto request = pair.Request({ BriefStage("(ErodeMask true)") });
    request.fixedMasks = { mask };
    return FailureOf(request);
  };
  ExpectCause(failureWith(MaskWhere([](auto &) { return false; })), "no set pixel", "erode");
  ExpectCause(failureWith(MaskWhere([](auto &) { return true; }).Shift({ 500, 0 })), "lie outside", "erode");
  ExpectCause(failureWith(MaskWhere([](auto & point) { return std::abs(point[0]) < 1; })), "eroded", "outside");
}

TEST(Diagnosis, WhySamplesAreLost)
{
  Pair       pair(2, slight);
  const auto failureWith = [&](const Picture & mask) {
    auto request = pair.Request({ BriefStage("(ErodeMask true)") });
    request.movingMasks = { mask };
    return FailureOf(request);
  };
  ExpectCause(failureWith(MaskWhere([](auto &) { return false; })), "no set pixel", "centres");
  ExpectCause(failureWith(MaskWhere([](auto & point) { return std::abs(point[0]) < 1; })), "Erosion", "centres");
  ExpectCause(failureWith(MaskWhere([](auto & point) { return std::abs(point[0]) < 5; })), "its mask", "centres");

  ExpectCause(FailureOf(pair.Request({ BriefStage("(Optimizer StandardGradientDescent) (SP_a 1e6)") })),
              "moved them apart",
              "centres");

  // As if its spacing were in metres.
  pair.moving = Picture({ 90, 80 }, { 0.001, 0.001 }).Fill(Phantom);
  ExpectCause(FailureOf(pair.Request({ BriefStage() })), "spacings", "AutomaticTransformInitialization");
}

TEST(Diagnosis, WhyPixelsAreUnusable)
{
  Pair pair(2, slight);
  pair.moving.pixels[100] = INFINITY;
  ExpectCause(FailureOf(pair.Request({ BriefStage() })), "pixels that are infinite", "fixed");
  pair.moving.pixels[100] = NAN;
  ExpectCause(
    FailureOf(pair.Request({ BriefStage("(MovingInternalImagePixelType short)") })), "pixels that are NaN", "fixed");
}

TEST(Diagnosis, WhyThereIsNoCentreOfGravity)
{
  const auto stage = Stage("rigid", R"((AutomaticTransformInitializationMethod CenterOfGravity)
    (CenterOfGravityUsesLowerThreshold true) (LowerThresholdForCenterGravity 500))");
  ExpectCause(FailureOf(Pair(2, slight).Request({ stage })), "LowerThresholdForCenterGravity: no pixel", "geometrical");
}
} // namespace test::registration
