// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Schedule.h"

#include <algorithm>

namespace itk::ocl::dense
{
bool
SkipsFinestLevel(const DenseOptions & options)
{
  return options.effort < 0.5;
}

std::vector<LevelPlan>
PlanLevels(const ImagePair & images, const DenseOptions & options, bool startsDeformed)
{
  constexpr std::array<double, 3> iterationsFromFinest{ 16, 40, 50 };
  const std::vector<Level> &      levels = images.fixed.GetLevels();
  // Coarser levels would follow the outline at the cost of the inside, or blur a deformation that they start from.
  const double           coarsest = images.fixedForeground.GetRadius() / (startsDeformed                     ? 20
                                                                          : images.bench.GetDimension() == 2 ? 6
                                                                                                             : 10);
  const std::size_t      first = SkipsFinestLevel(options) && levels.size() > 1 ? 1 : 0;
  std::vector<LevelPlan> plans;
  for (std::size_t level = first; level < levels.size() && (level <= first + 1 || levels[level].unit <= coarsest);
       ++level)
  {
    const double count =
      std::ceil(options.effort * iterationsFromFinest[std::min(level, iterationsFromFinest.size() - 1)]);
    plans.insert(plans.begin(), { &levels[level], static_cast<unsigned int>(count) });
  }
  return plans;
}

double
ChooseForceSigma(const DenseOptions & options)
{
  return 2 * std::pow(options.smoothness, 0.25);
}

Regularization
ChooseRegularization(const DenseOptions & options, unsigned int dimension, double similarity, double gain)
{
  constexpr double ampleGain = 0.13;
  constexpr double ampleSimilarity = 0.65;
  const double     forLittleGain = std::clamp(ampleGain / std::max(gain, 1e-3), 1.0, 2.5);
  const double     forUnlikeness = std::pow(std::max((1 - similarity) / (1 - ampleSimilarity), 1.0), 2);
  // A window of a plane holds far fewer samples.
  const double forPlane = dimension == 2 ? 1.7 : 1;
  // Images that nearly agree have little noise to follow.
  const double most = std::min(1 + 16 * (1 - similarity), 5.0);
  const double factor = std::min(forLittleGain * forUnlikeness * forPlane, most) * std::sqrt(options.smoothness);
  return { 0.55 * factor, 0.04 * factor };
}
} // namespace itk::ocl::dense
