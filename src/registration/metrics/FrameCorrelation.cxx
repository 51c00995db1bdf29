// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/metrics/FrameCorrelation.h"

#include "registration/series/Groupwise.h"

#include "vnl/algo/vnl_symmetric_eigensystem.h"

#include <cmath>

namespace itk::ocl::reg
{
namespace
{
using Matrix = vnl_matrix<double>;

/** Short enough for a display's watchdog. */
constexpr int MostProductsPerLaunch = 1 << 27;

/** A function of the correlations, and its derivative with respect to each. */
struct Score
{
  double value;
  Matrix slopes;
};

using Scorer = std::function<Score(const Matrix & correlations)>;

/** `weightOf` takes an eigenvalue's rank, which is 0 for the greatest. */
Score
WeighEigenvalues(const Matrix & correlations, const std::function<double(unsigned int)> & weightOf)
{
  const vnl_symmetric_eigensystem<double> system(correlations);
  const unsigned int                      count = correlations.rows();
  Score                                   score{ 0, system.V };
  for (unsigned int column = 0; column < count; ++column)
  {
    score.value += weightOf(count - 1 - column) * system.D[column];
    score.slopes.scale_column(column, weightOf(count - 1 - column));
  }
  score.slopes *= system.V.transpose();
  return score;
}

/** Of the frames' values over the samples. */
struct FrameMoments
{
  /** The products are those that MultiplyRows() gives. The last row's are the sums, and the count. */
  FrameMoments(const std::vector<cl_long> & products, unsigned int frames, double levels)
    : means(frames)
    , inverseDeviations(frames)
    , correlations(frames, frames)
  {
    const auto product = [&](unsigned int one, unsigned int other) {
      return static_cast<double>(products[std::max(one, other) * (frames + 1) + std::min(one, other)]) /
             (levels * levels);
    };
    const double count = std::max(product(frames, frames), 1.0);
    const auto   covariance = [&](unsigned int one, unsigned int other) {
      return product(one, other) / count - means[one] * means[other];
    };
    for (unsigned int frame = 0; frame < frames; ++frame)
    {
      means[frame] = product(frames, frame) / count;

      // A flat frame correlates with nothing. Interpolation's round-off makes it vary by a level or two.
      const double variance = covariance(frame, frame);
      inverseDeviations[frame] = variance * levels * levels > 4 ? 1 / std::sqrt(variance) : 0;
      for (unsigned int other = 0; other <= frame; ++other)
      {
        correlations(frame, other) = correlations(other, frame) =
          other == frame ? 1 : covariance(frame, other) * inverseDeviations[frame] * inverseDeviations[other];
      }
    }
  }

  /** From a sample's values and a 1, to the score's slopes with respect to them, times the number of samples. */
  Matrix
  FindFactors(const Score & score) const
  {
    const unsigned int frames = means.size();
    Matrix             factors(frames, frames + 1, 0);
    for (unsigned int frame = 0; frame < frames; ++frame)
    {
      // A value also changes its frame's deviation, which all of that frame's correlations are divided by.
      const double throughDeviation = dot_product(score.slopes.get_row(frame), correlations.get_row(frame));
      for (unsigned int other = 0; other < frames; ++other)
      {
        factors(frame, other) = 2 * inverseDeviations[frame] * inverseDeviations[other] *
                                (score.slopes(frame, other) - (other == frame ? throughDeviation : 0));
        factors(frame, frames) -= factors(frame, other) * means[other];
      }
    }
    return factors;
  }

  vnl_vector<double> means;
  vnl_vector<double> inverseDeviations;
  Matrix             correlations;
};

class CorrelationComparison
{
public:
  CorrelationComparison(const FrameMatrices & matrices, Scorer scorer)
    : m_Matrices(matrices)
    , m_Scorer(std::move(scorer))
    , m_Rows(matrices.frameCount + 1)
    , m_Products(matrices.launcher.Allocate(ScalarType::Int64, m_Rows * m_Rows))
    , m_Keep(matrices.MakeKernel("KeepWholeSamples"))
    , m_Multiply(matrices.MakeKernel("MultiplyRows"))
    , m_Combine(matrices.MakeKernel("CombineRows"))
  {}

  void
  Compare(int sampleCount)
  {
    const Launcher & launcher = m_Matrices.launcher;
    m_Keep.SetArguments(sampleCount, m_Matrices.frameCount, m_Matrices.values, m_Matrices.totals);
    launcher.Launch(m_Keep, m_Matrices.groupCount);

    const double levels = std::exp2(std::min(std::floor((62 - std::log2(sampleCount)) / 2), 23.0));
    m_Multiply.SetArguments(0, 0, sampleCount, static_cast<cl_float>(levels), m_Rows, m_Matrices.values, m_Products);
    this->LaunchInParts(m_Multiply, m_Rows * m_Rows, sampleCount);

    const FrameMoments moments(launcher.Receive<cl_long>(m_Products, m_Rows * m_Rows), m_Matrices.frameCount, levels);
    const Score        score = m_Scorer(moments.correlations);
    Matrix             factors = moments.FindFactors(score);

    // The sums of the derivative have room for slopes of about 1.
    const double gain = factors.operator_inf_norm();
    factors /= gain > 0 ? gain : 1;
    const Volume sent = launcher.Send(std::vector<cl_float>(factors.begin(), factors.end()));
    m_Combine.SetArguments(
      0, 0, sampleCount, static_cast<cl_float>(score.value), static_cast<cl_float>(gain), sent, m_Rows);
    m_Combine.AddArguments(m_Matrices.values, m_Matrices.slopes, m_Matrices.groupCount, m_Matrices.totals);
    this->LaunchInParts(m_Combine, m_Matrices.frameCount * sampleCount, m_Rows);
  }

private:
  /** The kernel's first two arguments are a range of so many entries, each of which is a sum of so many products. */
  void
  LaunchInParts(Kernel & kernel, int entries, int products) const
  {
    const Launcher & launcher = m_Matrices.launcher;
    const int        step = std::max(MostProductsPerLaunch / products, 1);
    for (int first = 0; first < entries; first += step)
    {
      const int count = std::min(step, entries - first);
      kernel.SetArguments(first, first + count);
      launcher.Launch(kernel, std::min(count, launcher.GroupsFor(std::int64_t{ count } * products / 16)));
    }
  }

  const FrameMatrices & m_Matrices;
  Scorer                m_Scorer;
  int                   m_Rows;
  Volume                m_Products;
  Kernel                m_Keep;
  Kernel                m_Multiply;
  Kernel                m_Combine;
};

Metric
MakeCorrelationMetric(const Scorer & scorer)
{
  Metric metric = MakeGroupwiseMetric([scorer](const FrameMatrices & matrices, const LevelImage &) {
    return [comparison = std::make_shared<CorrelationComparison>(matrices, scorer)](int sampleCount) {
      comparison->Compare(sampleCount);
    };
  });
  metric.mostFrames = MostCorrelatedFrames;
  return metric;
}
} // namespace

Metric
LeastEigenvalues(int skippedCount)
{
  return MakeCorrelationMetric([skippedCount](const Matrix & correlations) {
    return WeighEigenvalues(
      correlations, [skippedCount](unsigned int rank) { return static_cast<int>(rank) < skippedCount ? 0 : 1; });
  });
}

Metric
RankedEigenvalues()
{
  return MakeCorrelationMetric([](const Matrix & correlations) {
    return WeighEigenvalues(correlations, [](unsigned int rank) { return rank + 1; });
  });
}

Metric
PairwiseCorrelations()
{
  return MakeCorrelationMetric([](const Matrix & correlations) {
    const double norm = correlations.frobenius_norm();
    return Score{ 1 - norm / correlations.rows(), correlations / (-norm * correlations.rows()) };
  });
}
} // namespace itk::ocl::reg
