// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/optimizers/StepEstimation.h"

#include "registration/OptionError.h"
#include "registration/optimizers/JacobianTerms.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::ocl::reg
{
namespace
{
using Method = StepEstimationOptions::Method;
constexpr int MostGradients = StepEstimationOptions::MostGradients;
static_assert(2 * MostGradients <= Cost::LogRows, "A measurement takes two rows of the log.");

double
UsualStepLength(const Inputs & inputs)
{
  const Coordinates fixed = LengthsOfColumns(inputs.fixed.front().grid.indexToPoint);
  const Coordinates moving = LengthsOfColumns(inputs.moving.front().grid.indexToPoint);
  return (fixed[0] + fixed[1] + moving[0] + moving[1]) / 4;
}

int
CountJacobians(const StepEstimationOptions & options, std::int64_t parameterCount)
{
  return options.jacobianCount.value_or(std::max(static_cast<int>(parameterCount), 1000));
}

/** Mean squared lengths near the parameters: of the exact gradient, and of the sampled one's error. */
struct GradientPower
{
  double signal{};
  double noise{};

  double
  GetSignalShare() const
  {
    return signal > 0 ? signal / (signal + noise) : 0;
  }
};

GradientPower
MeasureGradients(Cost &          cost,
                 const Monitor & monitor,
                 double          sigma,
                 int             count,
                 int             exactSampleCount,
                 bool            usesNewSamples)
{
  const Volume & parameters = cost.GetContext().parameters;
  const Volume   centre = cost.MakeVector();
  const Volume   exact = cost.MakeVector();
  const Volume   sampled = cost.MakeVector();
  const bool     isNoisy = usesNewSamples && cost.IsRandom();
  const int      rowsEach = isNoisy ? 2 : 1;
  cost.Combine(centre, 1, parameters, 0, parameters);
  for (int trial = 0; trial < count; ++trial)
  {
    cost.Perturb(centre, sigma, trial);
    cost.Evaluate(isNoisy ? SampleSet{ SampleSet::Purpose::Exact, exactSampleCount } : SampleSet());
    cost.Collect(rowsEach * trial, exact, exact);
    if (isNoisy)
    {
      cost.Evaluate({ SampleSet::Purpose::Trial, trial });
      cost.Collect(rowsEach * trial + 1, sampled, exact);
    }
  }
  cost.Combine(parameters, 1, centre, 0, centre);

  // A perturbation may push a thin image out of the other, so only the trials that kept their samples count.
  const std::vector<LogRow> rows = cost.ReadLog(rowsEach * count);
  GradientPower             power;
  int                       valid = 0;
  for (int trial = 0; trial < count; ++trial)
  {
    const LogRow & first = rows[rowsEach * trial];
    const LogRow & last = rows[rowsEach * (trial + 1) - 1];
    if (!first.invalidTerm && !last.invalidTerm)
    {
      ++valid;
      power.signal += first.square;
      power.noise += isNoisy ? std::max(first.square - 2 * last.product + last.square, 0.0) : 0;
    }
  }
  if (valid == 0)
  {
    monitor.refuse(rows[rows.front().invalidTerm ? 0 : rowsEach - 1]);
  }
  return { power.signal / valid, power.noise / valid };
}

double
BoundOf(std::vector<float> lengths, bool usesPercentile)
{
  if (usesPercentile)
  {
    const auto high = lengths.begin() + static_cast<std::ptrdiff_t>(lengths.size() * 95 / 100);
    std::nth_element(lengths.begin(), high, lengths.end());
    return *high;
  }
  const auto   count = static_cast<double>(lengths.size());
  const double mean = std::accumulate(lengths.begin(), lengths.end(), 0.0) / count;
  const double meanSquare = std::inner_product(lengths.begin(), lengths.end(), lengths.begin(), 0.0) / count;
  return mean + 2 * std::sqrt(std::max(meanSquare - mean * mean, 0.0));
}
} // namespace

void
RequireUsable(const StepEstimationOptions & options)
{
  RequirePositive("the length of the first steps", options.stepLength.value_or(options.stepLengthRatio));
  RequirePositive("the sigmoid's scale factor", options.sigmoidScaleFactor);
  RequireInRange("the number of measured gradients", options.gradientCount, 0, MostGradients);
  RequireInRange("the number of Jacobians", options.jacobianCount.value_or(1), 1, StepEstimationOptions::MostPoints);
  RequireInRange(
    "the number of samples of an exact gradient", options.exactSampleCount, 1, StepEstimationOptions::MostPoints);
}

std::uint64_t
CountBytes(const StepEstimationOptions & options, std::int64_t parameterCount, std::int64_t pixelCount)
{
  return JacobianTerms::CountBytes(
    static_cast<int>(std::min<std::int64_t>(CountJacobians(options, parameterCount), pixelCount)));
}

Gains
EstimateGains(const StepEstimationOptions & options,
              Cost &                        cost,
              const Monitor &               monitor,
              double                        offset,
              bool                          usesNewSamples)
{
  const LevelContext & context = cost.GetContext();
  const JacobianTerms  jacobians(cost, CountJacobians(options, context.shape.parameterCount));
  const double stepLength = options.stepLength.value_or(options.stepLengthRatio * UsualStepLength(context.inputs));
  const double sigma = jacobians.mostOfJJ > 0 ? stepLength / std::sqrt(jacobians.mostOfJJ) : 0;
  const auto   measure = [&](int usualCount) {
    const int count = options.gradientCount > 0 ? options.gradientCount : usualCount;
    return MeasureGradients(cost, monitor, sigma, count, options.exactSampleCount, usesNewSamples);
  };

  Gains gains{ 0, offset, 1 };
  if (options.method == Method::Displacements)
  {
    const Volume gradient = cost.MakeVector();
    cost.Evaluate({});
    cost.Collect(0, gradient, gradient);
    const double bound = BoundOf(jacobians.MeasureDisplacements(cost, gradient), options.usesPercentile);
    const double share = options.compensatesNoise ? measure(2).GetSignalShare() : 1;
    gains.a = bound > 0 ? stepLength * (offset + 1) / bound * share : 0;
    return gains;
  }
  if (!(jacobians.traceOfC > 0 && jacobians.mostOfJCJ > 0))
  {
    return gains;
  }

  // So many that two standard deviations of the mean squared length are half of it.
  const double        enough = std::ceil(32 * jacobians.traceOfCC / std::pow(jacobians.traceOfC, 2));
  const GradientPower power = measure(static_cast<int>(std::clamp(enough, 2.0, 1.0 * MostGradients)));
  if (power.signal > 0)
  {
    gains.a =
      offset * stepLength / std::sqrt(power.signal / jacobians.traceOfC * jacobians.mostOfJCJ) * power.GetSignalShare();
  }
  if (options.method == Method::GainAndSigmoid)
  {
    gains.sigmoidMin = 0.98 * power.GetSignalShare() - 0.99;
    gains.sigmoidScale = options.sigmoidScaleFactor * power.noise / jacobians.traceOfC * std::sqrt(jacobians.traceOfCC);
  }
  return gains;
}
} // namespace itk::ocl::reg
