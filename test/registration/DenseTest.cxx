// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/DensePair.h"
#include "registration/dense/MemoryPlan.h"

#include "support/Resources.h"

#include <random>

namespace test::registration
{
namespace
{
using itk::OclDenseMetric;
using Model = itk::OclRegistrationModel;

ocl::TransformTree
Linear(const ocl::Affine & affine)
{
  return { ocl::TransformTree::Kind::Linear, affine, {}, {}, affine };
}

ocl::Affine
Turn(unsigned int axis, double degrees, const Coordinates & shift = {})
{
  ocl::Affine        turn{ ocl::Affine::Identity().matrix, shift };
  const unsigned int a = (axis + 1) % 3;
  const unsigned int b = (axis + 2) % 3;
  turn.matrix[a][a] = turn.matrix[b][b] = std::cos(degrees * itk::Math::pi / 180);
  turn.matrix[b][a] = std::sin(degrees * itk::Math::pi / 180);
  turn.matrix[a][b] = -turn.matrix[b][a];
  return turn;
}

void
AddNoise(Picture & picture, float sigma, unsigned int seed)
{
  std::mt19937                    random(seed);
  std::normal_distribution<float> noise(0, sigma);
  for (float & pixel : picture.pixels)
  {
    pixel += noise(random);
  }
}

TEST(Dense, RecoversWavesBetweenObliqueGrids)
{
  for (const unsigned int dimension : { 2, 3 })
  {
    const DensePair    pair(dimension, Waves(dimension, 2.5));
    const DenseOutcome outcome(pair.Request());
    ocl::DenseRequest  affine = pair.Request();
    affine.options.model = Model::Affine;
    EXPECT_GT(pair.ErrorOf(affine), 1.5);
    EXPECT_LT(pair.ErrorOf(outcome), 0.4) << dimension;
    EXPECT_GT(outcome.quality.SimilarityAfter, 0.95);
    EXPECT_GT(outcome.quality.LeastJacobian, 0.05);
    EXPECT_LT(outcome.quality.MeanRoundTrip, 0.05);
    EXPECT_EQ(outcome.quality.Warnings, std::vector<std::string>());
  }
}

TEST(Dense, GivesTheSameBytesOnEachRun)
{
  const DensePair pair(3, Waves(3, 2));
  for (const OclDenseMetric metric : { OclDenseMetric::LocalCorrelation, OclDenseMetric::MutualInformation })
  {
    ocl::DenseRequest request = pair.Request();
    request.options.metric = metric;
    const DenseOutcome first(request);
    const DenseOutcome second(request);
    EXPECT_TRUE(first.forward == second.forward && first.inverse == second.inverse) << metric;
  }
}

TEST(Dense, FindsAScanThatIsTurnedFlippedOrFarAway)
{
  for (const auto & [dimension, motion] : { std::pair(2, Turn(2, 180)),
                                            std::pair(2, Turn(2, 113, { 900, -400 })),
                                            std::pair(3, Turn(0, 180)),
                                            std::pair(3, Turn(1, 77, { -500, 20, 1300 }).After(Turn(2, -141))) })
  {
    DensePair pair(dimension, Similarity(0.05, 1, { 1, -2 }));
    pair.MoveMoving(motion);
    ocl::DenseRequest request = pair.Request();
    request.options.model = Model::Rigid;
    const DenseOutcome outcome(request);
    EXPECT_LT(pair.ErrorOf(outcome), 0.1) << dimension;
    EXPECT_NEAR(outcome.quality.LeastJacobian, 1, 1e-3);
    EXPECT_NEAR(outcome.quality.GreatestJacobian, 1, 1e-3);
  }
}

TEST(Dense, FindsAnAffineMapAcrossContrasts)
{
  ocl::Affine truth = Turn(2, 30, { 2, 1, -1 });
  truth.matrix[0][0] *= 1.1;
  truth.matrix[1][2] = 0.08;
  DensePair pair(3, truth);
  pair.moving.Fill([](const Coordinates & point) { return 300 - Specimen(point); });
  ocl::DenseRequest request = pair.Request();
  request.options.model = Model::Affine;
  const DenseOutcome outcome(request);
  EXPECT_LT(pair.ErrorOf(outcome), 0.15);
  EXPECT_NEAR(outcome.affine.matrix[1][2], 0.08, 0.01);
  EXPECT_EQ(outcome.background, std::vector<double>{ 300 });
}

TEST(Dense, EveryMetricAligns)
{
  for (const unsigned int dimension : { 2, 3 })
  {
    for (const OclDenseMetric metric :
         { OclDenseMetric::MeanSquares, OclDenseMetric::MutualInformation, OclDenseMetric::Mind })
    {
      DensePair pair(dimension, Waves(dimension, 2));
      if (metric != OclDenseMetric::MeanSquares)
      {
        pair.moving.Fill([](const Coordinates & point) { return 1000 * std::exp(-Specimen(point) / 150); });
      }
      ocl::DenseRequest request = pair.Request();
      request.options.metric = metric;
      request.initialTransform = Linear(ocl::Affine::Identity());
      EXPECT_LT(pair.ErrorOf(request), 0.7) << metric << dimension;
    }
  }
}

TEST(Dense, DoesNotDependOnTheUnit)
{
  const DensePair    pair(2, Waves(2, 2));
  const DenseOutcome millimetres(pair.Request());
  for (const double unit : { 0x1p-10, 0x1p10 })
  {
    const auto        scaling = [](double factor) { return ocl::Affine{ { { { factor }, { 0, factor } } } }; };
    ocl::DenseRequest request = pair.Request();
    for (ocl::Grid * grid : { &request.fixed[0].grid, &request.moving[0].grid })
    {
      grid->indexToPoint = scaling(unit).After(grid->indexToPoint);
      grid->pointToIndex = grid->pointToIndex.After(scaling(1 / unit));
    }
    const DenseOutcome outcome(request);
    double             largest = 0;
    for (std::size_t number = 0; number < outcome.forward.size(); ++number)
    {
      largest = std::max(largest, std::abs(outcome.forward[number] / unit - millimetres.forward[number]));
    }
    EXPECT_LT(largest, 0.01) << unit;
  }
}

TEST(Dense, DoesNotFoldWhereTheImagesAskForIt)
{
  // The moving disc has no hole, so the fixed one's would have to vanish.
  const auto radiusOf = [](const Coordinates & point) { return std::hypot(point[0], point[1], point[2]); };
  for (const unsigned int dimension : { 2, 3 })
  {
    DensePair pair(dimension, Waves(dimension, 0));
    pair.fixed.Fill([&](const Coordinates & point) { return radiusOf(point) < 18 && radiusOf(point) > 7 ? 100 : 0; });
    pair.moving.Fill(
      [&](const Coordinates & point) { return radiusOf(point) < 18 && radiusOf(point) > 1.5 ? 100 : 0; });
    ocl::DenseRequest request = pair.Request();
    request.options = { Model::Dense, OclDenseMetric::MeanSquares, 0.1, 2 };
    request.initialTransform = Linear(ocl::Affine::Identity());
    const DenseOutcome outcome(request);
    const auto &       matrix = outcome.affine.matrix;
    const double       area = matrix[0][0] * matrix[1][1] - matrix[0][1] * matrix[1][0];
    const double       least = outcome.quality.LeastJacobian / (area * (dimension == 3 ? matrix[2][2] : 1));
    EXPECT_GT(least, 0.049) << dimension;
    EXPECT_LT(least, 0.25) << dimension;
  }
}

TEST(Dense, DoesNotFollowNoise)
{
  DensePair       pair(3, Waves(3, 0));
  const DensePair clean = pair;
  AddNoise(pair.fixed, 15, 1);
  AddNoise(pair.moving, 15, 2);
  EXPECT_LT(clean.ErrorOf(DenseOutcome(pair.Request())), 0.5);
}

TEST(Dense, MasksLeaveOutWhatDiffers)
{
  const auto isHidden = [](const Coordinates & point) { return point[0] > 8; };
  const auto isFar = [](const Coordinates & point) { return point[0] < 2; };
  for (const bool isFixed : { true, false })
  {
    DensePair       pair(2, Waves(2, 1.5));
    const DensePair clean = pair;
    (isFixed ? pair.fixed : pair.moving).Fill([&](const Coordinates & point) {
      return isHidden(point) ? NAN : Specimen(isFixed ? pair.truth(point) : point);
    });
    Picture mask({ 50, 50 }, { 2, 2 });
    mask.Fill([&](const Coordinates & point) { return point[0] < 6; });
    ocl::DenseRequest request = pair.Request();
    EXPECT_TRUE(Mentions(FailureOf(request), { "NaN", "mask" }));
    (isFixed ? request.fixedMask : request.movingMask) = mask;
    EXPECT_LT(clean.ErrorOf(DenseOutcome(request), isFar), 0.4) << isFixed;
  }
}

TEST(Dense, ValuesOutsideTheMasksDoNotHideTheDetailInside)
{
  for (const float padding : { -9999.0F, 3e38F })
  {
    DensePair       pair(2, Waves(2, 1.5));
    const DensePair clean = pair;
    pair.fixed.Fill([&](const Coordinates & point) { return point[0] > 8 ? padding : Specimen(pair.truth(point)); });
    pair.moving.Fill([&](const Coordinates & point) { return point[0] > 8 ? padding : Specimen(point); });
    Picture mask({ 50, 50 }, { 2, 2 });
    mask.Fill([](const Coordinates & point) { return point[0] < 6; });
    ocl::DenseRequest request = pair.Request();
    request.fixedMask = request.movingMask = mask;
    EXPECT_LT(clean.ErrorOf(DenseOutcome(request), [](const Coordinates & point) { return point[0] < 2; }), 0.4)
      << padding;
  }
}

TEST(Dense, AnOpaqueAlphaNeedsNoPartner)
{
  const DensePair pair(2, Waves(2, 1.5));
  Picture         alpha = pair.moving;
  alpha.Fill([](const Coordinates &) { return 255; });
  ocl::DenseRequest request{ { 3, pair.fixed }, { 3, pair.moving } };
  request.initialTransform = Linear(ocl::Affine::Identity());
  const DenseOutcome without(request);
  request.moving.push_back(alpha);
  const DenseOutcome with(request);
  EXPECT_TRUE(with.forward == without.forward);
  EXPECT_EQ(with.background.at(3), 255);
  request.moving.back() = pair.moving;
  EXPECT_TRUE(Mentions(FailureOf(request), { "3 channels", "has 4" }));
}

TEST(Dense, WeightsChooseBetweenChannels)
{
  const DensePair   one(2, Waves(2, 1.5));
  const DensePair   other(2, Waves(2, -1.5));
  ocl::DenseRequest request{ { one.fixed, other.fixed }, { one.moving } };
  request.options.channelWeights = { 1, 0.01 };
  EXPECT_LT(one.ErrorOf(request), 0.4);
  request.options.channelWeights = { 0, 2 };
  EXPECT_LT(other.ErrorOf(request), 0.4);
}

TEST(Dense, LandmarksSettleWhatTheImagesCannot)
{
  // Rings look the same under every turn.
  DensePair  pair(2, Turn(2, 100));
  const auto rings = [](const Coordinates & point) {
    const double radius = std::hypot(point[0], point[1]);
    return radius < 22 ? 100 + 50 * std::cos(radius) : 0;
  };
  pair.fixed.Fill(rings);
  pair.moving.Fill(rings);
  ocl::DenseRequest request = pair.Request();
  EXPECT_GT(pair.ErrorOf(request), 10);
  request.fixedLandmarks = { { 15, 0 }, { -5, 12 }, { -8, -14 } };
  for (const Coordinates & point : request.fixedLandmarks)
  {
    request.movingLandmarks.push_back(pair.truth(point));
  }
  EXPECT_LT(pair.ErrorOf(request), 0.3);
}

TEST(Dense, StartsFromADeformationOrAMirror)
{
  const DensePair   bent(2, Waves(2, 5));
  ocl::DenseRequest request = bent.Request();
  const double      unaided = bent.ErrorOf(request);
  request.initialTransform = ocl::TransformTree{ ocl::TransformTree::Kind::Opaque, {}, {}, {}, Waves(2, 4) };
  EXPECT_LT(bent.ErrorOf(request), unaided / 3);
  request.options.model = Model::Affine;
  EXPECT_TRUE(Mentions(FailureOf(request), { "not linear", "dense model" }));

  ocl::Affine mirror = ocl::Affine::Identity();
  mirror.matrix[0][0] = -1;
  DensePair mirrored(2, Waves(2, 1.5));
  mirrored.MoveMoving(mirror);
  request = mirrored.Request();
  request.initialTransform = Linear(mirror);
  const DenseOutcome outcome(request);
  EXPECT_LT(mirrored.ErrorOf(outcome), 0.4);
  EXPECT_LT(outcome.quality.GreatestJacobian, 0);
}

TEST(Dense, WarnsOfImagesThatHaveNothingInCommon)
{
  for (const unsigned int dimension : { 2, 3 })
  {
    DensePair pair(dimension, Waves(dimension, 0));
    pair.moving.Fill([](const Coordinates &) { return 100; });
    AddNoise(pair.moving, 30, 3);
    const auto warnings = DenseOutcome(pair.Request()).quality.Warnings;
    EXPECT_TRUE(Mentions(::testing::PrintToString(warnings), { "may have failed" })) << dimension;
  }
}

TEST(Dense, WarnsIfTheDenseStageUndoesTheAlignment)
{
  DensePair pair(2, Waves(2, 0));
  pair.moving.Fill([](const Coordinates & point) { return 200 - Specimen(point); });
  ocl::DenseRequest request = pair.Request();
  request.options.metric = OclDenseMetric::MeanSquares;
  const DenseOutcome outcome(request);
  EXPECT_GT(pair.ErrorOf(outcome), 2);
  EXPECT_TRUE(Mentions(::testing::PrintToString(outcome.quality.Warnings), { "lowered the similarity", "metric" }));
}

TEST(Dense, NamesTheCauseAndTheCureOfBadInput)
{
  const DensePair pair(2, Waves(2, 1));
  const DensePair volume(3, Waves(3, 1));
  const Picture   zeros({ 20, 20 }, { 3, 3 });
  const Picture   slice({ 20, 20, 1 }, { 3, 3, 3 });
  const auto      failureWith = [&](const std::function<void(ocl::DenseRequest &)> & change) {
    ocl::DenseRequest request = pair.Request();
    change(request);
    return FailureOf(request);
  };
  EXPECT_TRUE(
    Mentions(failureWith([&](auto & request) { request.moving = { zeros }; }), { "moving image has the same value" }));
  EXPECT_TRUE(Mentions(failureWith([&](auto & request) { request.fixedMask = zeros; }), { "fixed mask is empty" }));
  EXPECT_TRUE(
    Mentions(failureWith([&](auto & request) { request.moving = { volume.moving }; }), { "all 2D or all 3D" }));
  EXPECT_TRUE(Mentions(failureWith([&](auto & request) { request.fixed.push_back(zeros); }), { "different grids" }));
  EXPECT_TRUE(Mentions(failureWith([&](auto & request) { request.options.effort = 0; }), { "effort", "0.05" }));
  EXPECT_TRUE(Mentions(failureWith([&](auto & request) {
                         request.options.channelWeights = { 1, 2 };
                       }),
                       { "2 weights" }));
  EXPECT_TRUE(Mentions(failureWith([&](auto & request) { request.fixedLandmarks = { {} }; }), { "same number" }));
  EXPECT_TRUE(
    Mentions(failureWith([&](auto & request) { request.fixedLandmarks = request.movingLandmarks = { { 500 } }; }),
             { "landmark 1", "outside" }));
  EXPECT_TRUE(Mentions(failureWith([&](auto & request) { request.initialTransform = Linear({}); }), { "flattens" }));
  EXPECT_TRUE(Mentions(failureWith([&](auto & request) { request.initialTransform = Linear(Turn(2, 0, { 500 })); }),
                       { "do not overlap", "leave it out" }));
  EXPECT_TRUE(Mentions(FailureOf(ocl::DenseRequest{ { volume.fixed }, { slice } }), { "one pixel thick" }));
}

TEST(Dense, KeepsToTheMemoryThatItAsksFor)
{
  const DensePair pair(3, Waves(3, 1));
  const auto      before = OclRuntime::GetMemoryLimit();
  for (const double effort : { 0.5, 0.3 })
  {
    ocl::DenseRequest request = pair.Request();
    request.options.effort = effort;
    request.initialTransform = Linear(ocl::Affine::Identity());
    OclRuntime::SetMemoryLimit(0);
    ocl::Job            job("test");
    const std::uint64_t needed = ocl::dense::PlanMemory(job, request).bytes;
    EXPECT_LT(needed, (1 << 20) + pair.fixed.pixels.size() * (effort < 0.5 ? 50 : 80));
    OclRuntime::SetMemoryLimit(needed + (1 << 14));
    EXPECT_TRUE(ocl::RegisterDensely(job, request).forward.vectors.buffer) << effort;
  }
  OclRuntime::SetMemoryLimit(before);
  EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, 0);
}

TEST(Dense, KernelsStayInBounds)
{
  // Only the moving image is long enough for a second level, because the work grows with the fixed one.
  Picture fixed({ 5, 4, 3 }, { 7, 7, 7 }, 0.2);
  Picture moving({ 13, 7, 5 }, { 4, 6, 7 }, -0.1);
  Picture mask = moving;
  fixed.Fill(Phantom);
  moving.Fill(Phantom);
  mask.Fill([](const Coordinates & point) { return point[0] < 20; });
  // A start that is not linear saves the linear stages. This one folds, so the field must be relaxed.
  const auto fold = [](Coordinates point) {
    point[0] -= 8 * std::sin(point[0] / 6);
    return point;
  };
  for (const OclDenseMetric metric : { OclDenseMetric::LocalCorrelation,
                                       OclDenseMetric::MeanSquares,
                                       OclDenseMetric::MutualInformation,
                                       OclDenseMetric::Mind })
  {
    ocl::DenseRequest request{ { fixed }, { moving }, mask, mask, { { 1, 2, 3 } }, { { 2, 2, 3 } } };
    request.options = { Model::Dense, metric, 1, 0.1 };
    request.initialTransform = ocl::TransformTree{ ocl::TransformTree::Kind::Opaque, {}, {}, {}, fold };
    const DenseOutcome outcome(request);
    EXPECT_GT(outcome.quality.LeastJacobian, 0) << metric;
    EXPECT_GT(outcome.quality.GreatestJacobian, outcome.quality.LeastJacobian) << metric;
  }
}
} // namespace
} // namespace test::registration
