// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclSyNOps.h"

#include "KernelSources.h"
#include "detail/itkOclConvolveOps.h"
#include "detail/itkOclIterativeInverseOps.h"
#include "detail/itkOclWholeVolumes.h"
#include "registration/v4/Derivatives.h"
#include "registration/v4/SyNMetric.h"

#include <list>

namespace itk::ocl::v4
{
namespace
{
Coordinates
OnEachAxis(double value)
{
  return { value, value, value, value };
}

/** The field becomes a weighted sum of itself and the other. */
void
Mix(Job &               job,
    const Volume &      field,
    const Coordinates & weights,
    const Volume &      other,
    const Coordinates & otherWeights)
{
  StretchKernel(job, kernels::UpdateFields, "MixFields", field).Run(ToFloat4(weights), other, ToFloat4(otherWeights));
}

void
Scale(Job & job, const Volume & field, const Coordinates & factors)
{
  Mix(job, field, factors, field, {});
}

/** GaussianSmoothDisplacementField(). The variance is in voxels. */
Volume
Smooth(Job & job, const Volume & field, const Region & region, double variance)
{
  constexpr double maximumError = 0.001;
  constexpr double fullVariance = 0.5;
  if (variance <= 0)
  {
    return field;
  }
  std::vector<AxisKernel> gaussians;
  for (unsigned int axis = 0; axis < field.dimension; ++axis)
  {
    gaussians.push_back(GaussianKernel(axis, variance, maximumError, static_cast<unsigned int>(region.size[axis])));
  }
  Volume smooth = RunWhole(job, field, Convolve(field, field, gaussians));
  if (variance < fullVariance)
  {
    Mix(job, smooth, OnEachAxis(1 - variance / fullVariance), field, OnEachAxis(variance / fullVariance));
  }
  StretchKernel(job, kernels::UpdateFields, "FixBoundary", smooth)
    .Run(ToInt4(region.size), ToInt4(LastBoundaryLayer(region)));
  return smooth;
}

class DeviceSyN final : public SyN
{
public:
  DeviceSyN(Job & job, const SyNLevel & level)
    : m_Job(job)
    , m_Level(level)
    , m_Voxels(job, level.domain)
    , m_Maps{ SampleMap(job, m_Voxels, level.initialTransforms[0]),
              SampleMap(job, m_Voxels, level.initialTransforms[1]) }
  {
    for (std::size_t side = 0; side < 2; ++side)
    {
      if (!level.resamplesImages && !m_Maps.at(side).chain.GetChain().steps.empty())
      {
        job.Refuse("without DownsampleImagesForMetricDerivatives, only linear initial transforms have a device form. "
                   "Turn that setting on.");
      }
    }
    for (const WeightedMetric & metric : level.metrics)
    {
      m_Metrics.emplace_back(job, level, metric);
    }
  }

  void
  SetFields(std::size_t side, const RegistrationImage & toMiddle, const RegistrationImage & fromMiddle) override
  {
    const auto liesOnDomain = [&domain = m_Level.domain](const Grid & grid) {
      return grid.region == domain.grid.region && HaveOneGrid(grid, domain.grid, domain.dimension);
    };
    if (!liesOnDomain(toMiddle.grid) || !liesOnDomain(fromMiddle.grid))
    {
      m_Job.Refuse("the fields to the middle do not lie on this level's grid. Give each level a "
                   "DisplacementFieldTransformParametersAdaptor for its shrunken virtual domain.");
    }
    m_ToMiddle.at(side) = Upload(m_Job, toMiddle, true);
    m_Maps.at(side).field = Upload(m_Job, fromMiddle, true);
    m_Maps.at(side).isFieldZero = MeasureVectors(m_Job, m_Maps.at(side).field).largest == 0;
  }

  void
  GetField(std::size_t side, bool isFromMiddle, const Layout & layout, void * host) const override
  {
    WriteFromFloat(
      m_Job, isFromMiddle ? m_Maps.at(side).field : m_ToMiddle.at(side), { layout, false, [host] { return host; } });
  }

  MetricValue
  Iterate(const SyNStep & step) override
  {
    for (SyNMetric & metric : m_Metrics)
    {
      metric.MoveImages({ &m_Maps.front(), &m_Maps.back() });
    }
    std::array<Update, 2> updates{ this->FindUpdate(0, step), this->FindUpdate(1, step) };
    if (auto & [fixed, moving] = updates; step.averagesUpdates)
    {
      Mix(m_Job, fixed.vectors, OnEachAxis(fixed.scale), moving.vectors, OnEachAxis(-moving.scale));
      moving.vectors = fixed.vectors;
      fixed.scale = 1;
      moving.scale = -1;
    }
    for (std::size_t side = 0; side < 2; ++side)
    {
      this->ApplyUpdate(side, updates.at(side), step);
      updates.at(side).vectors = {};
    }
    m_Job.Wait();
    return { updates[0].value / 2 + updates[1].value / 2, std::min(updates[0].validCount, updates[1].validCount) };
  }

private:
  struct Update : MetricValue
  {
    Volume vectors;
    double scale;
  };

  Update
  FindUpdate(std::size_t side, const SyNStep & step)
  {
    SyNMetric::Result found = m_Level.balancesMetrics ? this->BalanceMetrics(side) : m_Metrics.front().Evaluate(side);
    if (step.axisWeights != OnEachAxis(1))
    {
      Scale(m_Job, found.derivative, step.axisWeights);
    }
    const Volume vectors = Smooth(m_Job, found.derivative, m_Level.domain.grid.region, step.updateVariance);
    const double longest = MeasureVectors(m_Job, vectors, ReciprocalsOf(m_Level.domain.spacing)).largest;
    return { found, vectors, step.learningRate / (longest > 0 ? longest : 1) };
  }

  /** Each derivative is scaled to the length of its weight. Their sum's own length is lost when the update is scaled.
   */
  SyNMetric::Result
  BalanceMetrics(std::size_t side)
  {
    SyNMetric::Result sum;
    auto              inputs = m_Level.metrics.begin();
    for (SyNMetric & metric : m_Metrics)
    {
      const SyNMetric::Result found = metric.Evaluate(side);
      const double            length = MeasureVectors(m_Job, found.derivative).rootOfSquares;
      const Coordinates       factors =
        OnEachAxis(length > EpsilonOf(inputs->settings.precision) ? inputs->weight / length : 0);
      if (inputs++ == m_Level.metrics.begin())
      {
        sum = found;
        Scale(m_Job, sum.derivative, factors);
      }
      else
      {
        Mix(m_Job, sum.derivative, OnEachAxis(1), found.derivative, factors);
      }
    }
    return sum;
  }

  void
  ApplyUpdate(std::size_t side, const Update & update, const SyNStep & step)
  {
    Volume &       toMiddle = m_ToMiddle.at(side);
    const Volume & fromMiddle = m_Maps.at(side).field;
    const Space &  space = m_Level.domain;
    StretchKernel(m_Job, kernels::UpdateFields, "ComposeUpdate", toMiddle)
      .Run(update.vectors,
           ToInt4(space.grid.region.size),
           ToFloat16(space.grid.pointToIndex),
           static_cast<cl_float>(std::min<double>(update.scale, FLT_MAX)));
    toMiddle = Smooth(m_Job, toMiddle, space.grid.region, step.totalVariance);
    IterateInverse(m_Job, space.grid, space.spacing, toMiddle, fromMiddle);
    IterateInverse(m_Job, space.grid, space.spacing, fromMiddle, toMiddle);
    m_Maps.at(side).isFieldZero = false;
  }

  Job &                    m_Job;
  const SyNLevel           m_Level;
  const Samples            m_Voxels;
  std::array<SampleMap, 2> m_Maps;
  std::list<SyNMetric>     m_Metrics;
  std::array<Volume, 2>    m_ToMiddle;
};
} // namespace

SyN::~SyN() = default;

std::unique_ptr<SyN>
SyN::Create(Job & job, const SyNLevel & level)
{
  return std::make_unique<DeviceSyN>(job, level);
}
} // namespace itk::ocl::v4
