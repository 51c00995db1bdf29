// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/LinearStages.h"

#include "registration/dense/LinearStep.h"
#include "registration/dense/Orientations.h"

#include "itkMultiThreaderBase.h"

#include <algorithm>

namespace itk::ocl::dense
{
namespace
{
struct Candidate
{
  Affine transform;
  double score{};
  Motion lastMotion{};
  /** Where the images differ, Gauss-Newton steps fall short. This grows while they keep their direction. */
  double gain{ 1.5 };
  /** The scale that the search gave it, or 0 if it is free to take any. */
  double firstScale{};
};

/** A wrong candidate would score well by shrinking onto one edge. */
bool
KeepsShape(const Affine & transform, double firstScale, unsigned int dimension)
{
  const double scale = std::pow(std::max(DeterminantOf(transform, dimension), 0.0), 1.0 / dimension);
  const Affine linear{ transform.matrix };
  return std::abs(std::log(scale / firstScale)) < std::log(1.3) &&
         MeanProductOf(linear, linear, dimension) < 1.05 * scale * scale;
}

/** Returns the length of the step, in sample spacings. */
double
Move(Candidate & candidate, const BlockSums & sums, bool isRigid, double spacing, unsigned int dimension)
{
  const Motion motion = SolveForMotion(sums, isRigid, dimension);
  const double length = std::sqrt(MeanProductOf(motion, motion, dimension));
  const double lastLength = std::sqrt(MeanProductOf(candidate.lastMotion, candidate.lastMotion, dimension));
  const double agreement = MeanProductOf(motion, candidate.lastMotion, dimension) / (length * lastLength + 1e-30);
  candidate.gain = std::min(candidate.gain * std::exp2(agreement * (agreement > 0 ? 0.7 : 1)), 6.0);
  const double gain = std::min(candidate.gain, spacing / (length + 1e-30));
  const Affine moved = ApplyMotion(candidate.transform, ScaleAndShift(gain).After(motion), isRigid);
  if (isRigid || candidate.firstScale == 0 || KeepsShape(moved, candidate.firstScale, dimension))
  {
    candidate.transform = moved;
  }
  candidate.lastMotion = motion;
  candidate.score = sums.score[3];
  return gain * length / spacing;
}

/** Scores the candidates and moves each by one step. Returns the longest step, in sample spacings. */
double
Improve(BlockMetric & metric, std::vector<Candidate> & candidates, bool isRigid, const BlockSampling & sampling)
{
  const unsigned int  dimension = metric.GetImages().bench.GetDimension();
  const double        spacing = sampling.spacing / metric.GetImages().fixedForeground.GetRadius();
  std::vector<Affine> transforms(candidates.size());
  std::transform(candidates.begin(), candidates.end(), transforms.begin(), std::mem_fn(&Candidate::transform));
  const std::vector<BlockSums> sums = metric.Evaluate(transforms, sampling);

  std::vector<double> steps(candidates.size());
  const auto          move = [&](std::size_t number) {
    steps[number] = Move(candidates[number], sums[number], isRigid, spacing, dimension);
  };
  // Waking the threads takes as long as moving so many.
  constexpr std::size_t fewCandidates = 150;
  const auto            threader = MultiThreaderBase::New();
  threader->SetNumberOfWorkUnits(
    std::min<std::size_t>(threader->GetNumberOfWorkUnits(), 1 + candidates.size() / fewCandidates));
  threader->ParallelizeArray(0, candidates.size(), move, nullptr);
  return *std::max_element(steps.begin(), steps.end());
}

double
DistanceBetween(const Affine & one, const Affine & other, unsigned int dimension)
{
  const Affine difference = DifferenceOf(one, other);
  return std::sqrt(MeanProductOf(difference, difference, dimension));
}

/** The best so many, of which no two have run into the same place. */
void
KeepBest(std::vector<Candidate> & candidates, std::size_t count, double leastDistance, unsigned int dimension)
{
  std::vector<const Candidate *> order;
  order.reserve(candidates.size());
  for (const Candidate & candidate : candidates)
  {
    order.push_back(&candidate);
  }
  std::stable_sort(order.begin(), order.end(), [](auto * one, auto * other) { return one->score > other->score; });
  std::vector<Candidate> kept;
  for (auto next = order.begin(); next != order.end() && kept.size() < count; ++next)
  {
    const auto isNear = [&](const Candidate & other) {
      return DistanceBetween((*next)->transform, other.transform, dimension) < leastDistance;
    };
    if (leastDistance == 0 || std::none_of(kept.begin(), kept.end(), isNear))
    {
      kept.push_back(**next);
    }
  }
  candidates = std::move(kept);
}

std::vector<Candidate>
ListCandidates(const BlockMetric & metric, bool mayScale)
{
  const ImagePair &      images = metric.GetImages();
  const unsigned int     dimension = images.bench.GetDimension();
  const double           sizeRatio = images.movingForeground.GetRadius() / images.fixedForeground.GetRadius();
  std::vector<Candidate> candidates{ { metric.ToRelative(Affine::Identity()) } };
  for (const Affine & rotation : SpreadRotations(dimension))
  {
    candidates.push_back({ rotation });
    if (mayScale && std::abs(std::log(sizeRatio)) > std::log(1.2))
    {
      candidates.push_back({ ScaleAndShift(sizeRatio).After(rotation) });
    }
  }

  // Where the images show different parts of the subject, their centres do not correspond.
  const auto addShifts = [&](const Affine & rotation, int reach, double step) {
    const int side = 2 * reach + 1;
    for (int place = 0; place < side * side * (dimension == 3 ? side : 1); ++place)
    {
      const int z = dimension == 3 ? place / (side * side) - reach : 0;
      const int y = place / side % side - reach;
      candidates.push_back({ { rotation.matrix, { step * (place % side - reach), step * y, step * z } } });
    }
  };
  const double larger = std::max(sizeRatio, 1.0);
  addShifts(Affine::Identity(), dimension == 3 ? 3 : 8, larger * (dimension == 3 ? 0.33 : 0.15));
  for (const Affine & rotation : dimension == 3 ? ListAxisRotations() : SpreadRotations(dimension))
  {
    addShifts(rotation, dimension == 3 ? 1 : 2, larger * (dimension == 3 ? 0.35 : 0.2));
  }
  for (Candidate & candidate : candidates)
  {
    candidate.firstScale = std::pow(DeterminantOf(candidate.transform, dimension), 1.0 / dimension);
  }
  return candidates;
}
} // namespace

double
FindCoarsestSpacing(const ImagePair & images)
{
  const double radius = std::min(images.fixedForeground.GetRadius(), images.movingForeground.GetRadius());
  return std::max(radius / (images.bench.GetDimension() == 3 ? 5 : 8), images.fixed.GetLevels().front().unit);
}

Start
SearchForStart(BlockMetric & metric, bool mayScale, const StageObserver & observer)
{
  struct Round
  {
    std::size_t  candidates;
    double       spacing;
    std::size_t  blocks;
    unsigned int iterations;
  };
  const std::array<Round, 4> rounds{
    { { SIZE_MAX, 1, 64, 4 }, { 384, 1, 128, 5 }, { 32, 0.5, 512, 7 }, { 6, 0.25, 2048, 7 } }
  };

  const ImagePair &      images = metric.GetImages();
  const unsigned int     dimension = images.bench.GetDimension();
  std::vector<Candidate> candidates = ListCandidates(metric, mayScale);
  // The headers' own alignment stays in to the end.
  Candidate header = candidates.front();
  for (unsigned int level = 0; level < rounds.size(); ++level)
  {
    const Round & round = rounds[level];
    const double spacing = std::max(round.spacing * FindCoarsestSpacing(images), images.fixed.GetLevels().front().unit);
    KeepBest(candidates, round.candidates, level < 2 ? 0 : 0.1, dimension);
    candidates.push_back(header);
    for (unsigned int iteration = 0; iteration < round.iterations; ++iteration)
    {
      // Two people's heads fit rigidly in many ways, and affinely in one.
      Improve(metric, candidates, !mayScale || level < 2, { spacing, round.blocks });
      observer(level, iteration, (level + (iteration + 1.0) / round.iterations) / rounds.size());
    }
    header = candidates.back();
  }

  // A symmetric subject fits in several ways, and then the headers know best.
  KeepBest(candidates, SIZE_MAX, 0.3, dimension);
  const double nearlyBest = candidates.front().score - 0.05 * std::abs(candidates.front().score);
  const auto   end = std::find_if(
    candidates.begin(), candidates.end(), [=](const Candidate & candidate) { return candidate.score < nearlyBest; });
  const auto isUpright = [=](const Candidate & candidate) {
    return DistanceBetween({ candidate.transform.matrix }, Affine::Identity(), dimension) < 0.5;
  };
  const auto upright = std::find_if(candidates.begin(), end, isUpright);
  return upright != end ? Start{ upright->transform }
                        : Start{ candidates.front().transform, end - candidates.begin() > 1 };
}

Affine
RefineLinearly(BlockMetric &         metric,
               const Affine &        start,
               bool                  isRigid,
               double                coarsest,
               double                finest,
               const StageObserver & observer)
{
  constexpr unsigned int mostIterations = 25;
  constexpr double       leastStep = 0.01;
  const auto levels = static_cast<unsigned int>(std::max(std::lround(std::log2(coarsest / finest)), 0L)) + 1;
  std::vector<Candidate> only{ { start } };
  for (unsigned int level = 0; level < levels; ++level)
  {
    const BlockSampling sampling{ std::ldexp(finest, static_cast<int>(levels - 1 - level)),
                                  level + 1 < levels ? BlockMetric::MostBlocks / 4 : BlockMetric::MostBlocks };
    only = { { only.front().transform } };
    double step = HUGE_VAL;
    for (unsigned int iteration = 0; iteration < mostIterations && step > leastStep; ++iteration)
    {
      step = Improve(metric, only, isRigid, sampling);
      observer(level, iteration, (level + (iteration + 1.0) / mostIterations) / levels);
    }
  }
  return only.front().transform;
}
} // namespace itk::ocl::dense
