// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/StepEstimation.h"

#include "registration/Sensitivity.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::ocl::reg
{
namespace
{
constexpr int MostGradients = Cost::LogRows / 2;

/** As in elastix, the mean of both images' spacings within a slice. */
double
UsualStepLength(const Inputs & inputs)
{
  const Coordinates fixed = LengthsOfColumns(inputs.fixed.front().grid.indexToPoint);
  const Coordinates moving = LengthsOfColumns(inputs.moving.front().grid.indexToPoint);
  return (fixed[0] + fixed[1] + moving[0] + moving[1]) / 4;
}
} // namespace

StepEstimation::StepEstimation(const Options & options, const Inputs & inputs, const TransformModel::Shape & shape)
  : m_Method(options.At(0).Choice("ASGDParameterEstimationMethod",
                                  "Original",
                                  { "Original", "OriginalButSigmoidToDefault", "DisplacementDistribution" }))
  , m_UsesPercentile(
      options.At(0).Choice("MaximumDisplacementEstimationMethod", "2sigma", { "2sigma", "95percentile" }) != "2sigma")
  , m_CompensatesNoise(options.At(0).Flag("NoiseCompensation", true))
  , m_StepLength(
      options.Positive("MaximumStepLength", options.Positive("MaximumStepLengthRatio", 1) * UsualStepLength(inputs)))
  , m_GradientCount(options.Integer("NumberOfGradientMeasurements", 0, 0, MostGradients))
  , m_JacobianCount(options.Integer("NumberOfJacobianMeasurements",
                                    std::max(static_cast<int>(shape.parameterCount), 1000),
                                    1,
                                    1 << 28))
  , m_ExactSampleCount(options.Integer("NumberOfSamplesForExactGradient", 100'000, 1, 1 << 28))
  , m_SigmoidFactor(options.Positive("SigmoidScaleFactor", 0.1))
{}

std::uint64_t
StepEstimation::CountBytes() const
{
  return Sensitivity::CountBytes(m_JacobianCount);
}

StepEstimation::Spread
StepEstimation::MeasureSpread(Cost & cost, const Monitor & monitor, double sigma, int count, bool drawsAnew) const
{
  const Volume & parameters = cost.GetSetting().parameters;
  const Volume   centre = cost.MakeVector();
  const Volume   exact = cost.MakeVector();
  const Volume   sampled = cost.MakeVector();
  const bool     isNoisy = drawsAnew && cost.IsRandom();
  const int      rowsEach = isNoisy ? 2 : 1;
  cost.Combine(centre, 1, parameters, 0, parameters);
  for (int trial = 0; trial < count; ++trial)
  {
    cost.Perturb(centre, sigma, trial);
    cost.Evaluate(isNoisy ? Draw{ Draw::Purpose::Exact, m_ExactSampleCount } : Draw());
    cost.Collect(rowsEach * trial, exact, exact);
    if (isNoisy)
    {
      cost.Evaluate({ Draw::Purpose::Trial, trial });
      cost.Collect(rowsEach * trial + 1, sampled, exact);
    }
  }
  cost.Combine(parameters, 1, centre, 0, centre);

  // A perturbation may push a thin image out of the other, so only the trials that kept their samples count.
  const std::vector<Record> records = cost.ReadLog(rowsEach * count);
  Spread                    spread;
  int                       valid = 0;
  for (int trial = 0; trial < count; ++trial)
  {
    const Record & first = records[rowsEach * trial];
    const Record & last = records[rowsEach * (trial + 1) - 1];
    if (!first.lackingTerm && !last.lackingTerm)
    {
      ++valid;
      spread.signal += first.square;
      spread.noise += isNoisy ? std::max(first.square - 2 * last.product + last.square, 0.0) : 0;
    }
  }
  if (valid == 0)
  {
    monitor.refuse(records[records.front().lackingTerm ? 0 : rowsEach - 1]);
  }
  return { spread.signal / valid, spread.noise / valid };
}

double
StepEstimation::BoundOf(std::vector<float> lengths) const
{
  if (m_UsesPercentile)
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

Gains
StepEstimation::Estimate(Cost & cost, const Monitor & monitor, double offset, bool drawsAnew) const
{
  const Sensitivity sensitivity(cost, m_JacobianCount);
  const double      sigma = sensitivity.mostOfJJ > 0 ? m_StepLength / std::sqrt(sensitivity.mostOfJJ) : 0;
  Gains             gains{ 0, offset, 1 };
  if (m_Method == "DisplacementDistribution")
  {
    const Volume gradient = cost.MakeVector();
    cost.Evaluate({});
    cost.Collect(0, gradient, gradient);
    const double bound = this->BoundOf(sensitivity.Sweep(cost, gradient));
    const double share =
      m_CompensatesNoise
        ? this->MeasureSpread(cost, monitor, sigma, m_GradientCount > 0 ? m_GradientCount : 2, drawsAnew)
            .GetSignalShare()
        : 1;
    gains.a = bound > 0 ? m_StepLength * (offset + 1) / bound * share : 0;
    return gains;
  }
  if (!(sensitivity.traceOfC > 0 && sensitivity.mostOfJCJ > 0))
  {
    return gains;
  }

  // So many that two standard deviations of the mean squared length are half of it.
  const double enough = std::ceil(32 * sensitivity.traceOfCC / std::pow(sensitivity.traceOfC, 2));
  const int    count =
    m_GradientCount > 0 ? m_GradientCount : static_cast<int>(std::clamp(enough, 2.0, 1.0 * MostGradients));
  const Spread spread = this->MeasureSpread(cost, monitor, sigma, count, drawsAnew);
  if (spread.signal > 0)
  {
    gains.a = offset * m_StepLength / std::sqrt(spread.signal / sensitivity.traceOfC * sensitivity.mostOfJCJ) *
              spread.GetSignalShare();
  }
  if (m_Method == "Original")
  {
    gains.sigmoidMin = 0.98 * spread.GetSignalShare() - 0.99;
    gains.sigmoidScale = m_SigmoidFactor * spread.noise / sensitivity.traceOfC * std::sqrt(sensitivity.traceOfCC);
  }
  return gains;
}
} // namespace itk::ocl::reg
