// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "KernelSources.h"
#include "registration/v4/Similarities.h"

#include <numeric>

/** \file
 * Mean squares, Demons and correlation, which need only a few sums over the samples. */

namespace itk::ocl::v4
{
namespace
{
struct Moments
{
  double count;
  double fixed;
  double moving;
  double squaredDifferences;
  double fixedSquares;
  double movingSquares;
  double products;
};

Moments
SumMoments(Job & job, const SampleValues & values, cl_float2 centres = {})
{
  const auto [first, second, unused] =
    MakeMetricKernel(job, kernels::PointMetrics, "SumMoments", values.fixed).Sum(values.moving, centres).sums;
  return { first[0], first[1], first[2], first[3], second[0], second[1], second[2] };
}

void
ApplyLinearSlopes(Job & job, const SampleValues & values, cl_float2 centres, double ratio, double gain)
{
  MakeMetricKernel(job, kernels::PointMetrics, "ApplyLinearSlopes", values.fixed)
    .Run(values.moving, centres, static_cast<cl_float>(ratio), static_cast<cl_float>(gain), values.forces);
}

class MeanSquares : public Similarity
{
public:
  using Similarity::Similarity;

private:
  Outcome
  CompareValues(Job & job, const SampleValues & values) final
  {
    const Moments moments = SumMoments(job, values);
    if (values.forces.buffer)
    {
      this->ApplySlopes(job, values);
    }
    return { { moments.squaredDifferences / moments.count, std::llround(moments.count) },
             values.hasLocalSupport ? 1 : 1 / moments.count };
  }

  virtual void
  ApplySlopes(Job & job, const SampleValues & values) const
  {
    ApplyLinearSlopes(job, values, {}, 1, 2);
  }
};

class Demons : public MeanSquares
{
public:
  using MeanSquares::MeanSquares;

  void
  Prepare(Job &, const PlacedImage & fixed, const SampledImage & moving, const Samples *) override
  {
    const Space & space = (m_Settings.usesFixedGradient ? fixed.image : moving).GetSpace();
    m_SquaredSpacing =
      std::inner_product(space.spacing.begin(), space.spacing.end(), space.spacing.begin(), 0.0) / space.dimension;
  }

private:
  void
  ApplySlopes(Job & job, const SampleValues & values) const override
  {
    MakeMetricKernel(job, kernels::PointMetrics, "ApplyDemonsSlopes", values.fixed)
      .Run(values.moving,
           static_cast<cl_float>(m_SquaredSpacing),
           static_cast<cl_float>(m_Settings.leastDifference),
           static_cast<cl_float>(m_Settings.leastDenominator),
           values.forces);
  }

  double m_SquaredSpacing{};
};

class Correlation : public Similarity
{
public:
  using Similarity::Similarity;

private:
  Outcome
  CompareValues(Job & job, const SampleValues & values) override
  {
    const Moments   plain = SumMoments(job, values);
    const cl_float2 means{ { static_cast<float>(plain.fixed / plain.count),
                             static_cast<float>(plain.moving / plain.count) } };
    const Moments   centred = SumMoments(job, values, means);
    const double    variances = centred.fixedSquares * centred.movingSquares;
    if (variances <= this->GetEpsilon())
    {
      return { { 0, std::llround(plain.count) }, 0 };
    }
    if (values.forces.buffer)
    {
      ApplyLinearSlopes(job, values, means, centred.products / centred.movingSquares, 1);
    }
    return { { -centred.products * centred.products / variances, std::llround(plain.count) },
             2 * centred.products / variances };
  }
};
} // namespace

std::unique_ptr<Similarity>
MakeMeanSquares(Job &, const MetricSettings & settings, Samples samples)
{
  return std::make_unique<MeanSquares>(settings, std::move(samples));
}

std::unique_ptr<Similarity>
MakeDemons(Job &, const MetricSettings & settings, Samples samples)
{
  return std::make_unique<Demons>(settings, std::move(samples));
}

std::unique_ptr<Similarity>
MakeCorrelation(Job &, const MetricSettings & settings, Samples samples)
{
  return std::make_unique<Correlation>(settings, std::move(samples));
}
} // namespace itk::ocl::v4
