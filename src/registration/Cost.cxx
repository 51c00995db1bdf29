// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Cost.h"

#include "KernelSources.h"
#include "registration/Fusing.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace itk::ocl::reg
{
namespace
{
/** Each group that takes a step sums the parts of all the others. */
constexpr int MostVectorGroups = 128;

int
CountVectorGroups(const Launcher & launcher, std::int64_t valueCount)
{
  return std::min(launcher.GroupsFor(valueCount / 4), MostVectorGroups);
}

/** A copy for each core saves atomic additions, and on a GPU a few let those to a coarse grid's nodes wait less for
 * each other. Every iteration reads all copies. */
int
CountCopies(const Launcher & launcher, std::int64_t valueCount)
{
  const bool         isWide = launcher.HasWideGroups();
  const std::int64_t mostValues = isWide ? 1 << 15 : 1 << 21;
  // So few are a linear transform's, which each group adds up by itself first.
  const bool areFew = valueCount <= 64;
  const int  mostCopies = !isWide ? launcher.GetMostGroups() : areFew ? 1 : 4;
  return static_cast<int>(std::clamp<std::int64_t>(mostValues / valueCount, 1, mostCopies));
}

bool
Fuses(const Launcher &              launcher,
      const std::vector<TermPlan> & plans,
      const StageOptions &          stage,
      const TransformModel::Shape & shape)
{
  return stage.fusesIterations.value_or(FusesByDefault(launcher.GetJob())) && plans.size() == 1 &&
         !stage.hasRelativeWeights && plans.front().CanBeFused(shape);
}

CostLayout
MakeLayout(const Launcher &              launcher,
           std::size_t                   termCount,
           const StageOptions &          stage,
           const TransformModel::Shape & shape)
{
  const std::int64_t valueCount = shape.valueCount;
  const int          groups = CountVectorGroups(launcher, valueCount);
  CostLayout         layout{};
  layout.termCount = static_cast<int>(termCount);
  layout.quadCount = static_cast<int>(valueCount / 4);
  layout.groupCount = groups;
  layout.copyCount = shape.time ? 1 : CountCopies(launcher, valueCount);
  layout.measuredTermCount = stage.measuresTerms ? layout.termCount : 0;
  layout.rowLength = 1 + layout.termCount + groups + static_cast<int>(DivideUp(layout.measuredTermCount * groups, 4));
  return layout;
}
} // namespace

Cost::Cost(const LevelContext &          context,
           const std::vector<TermPlan> & plans,
           ImageCache &                  cache,
           const StageOptions &          stage)
  : m_Context(context)
  , m_Groups(CountVectorGroups(context.launcher, context.shape.valueCount))
  , m_IsFused(Fuses(context.launcher, plans, stage, context.shape))
  , m_Collect(this->MakeKernel("Collect"))
  , m_Multiply(this->MakeKernel("Multiply"))
  , m_Combine(this->MakeKernel("Combine"))
{
  const Launcher &   launcher = context.launcher;
  const auto         terms = static_cast<int>(plans.size());
  const std::int64_t values = context.shape.valueCount;
  const CostLayout   layout = MakeLayout(launcher, plans.size(), stage, context.shape);
  m_Accumulators.layout = layout;
  m_Accumulators.sums = launcher.Zeros(ScalarType::Int64, values * terms * layout.copyCount);
  m_Accumulators.termValues = launcher.Allocate(ScalarType::UInt8, sizeof(TermValue) * terms);
  m_Log = launcher.Zeros(ScalarType::UInt8, sizeof(LogEntry) * LogRows * layout.rowLength);
  for (const TermPlan & plan : plans)
  {
    const LevelImage & fixed = this->FindImage(plan.fixed, cache);
    const LevelImage & moving = this->FindImage(plan.moving, cache);
    m_Terms.emplace_back(context, plan, fixed, moving, static_cast<int>(m_Terms.size()), m_Accumulators);
  }
  if (stage.hasRelativeWeights)
  {
    const Volume parts = launcher.Allocate(ScalarType::Float32, terms * m_Groups);
    m_MeasureDerivatives.emplace(this->MakeKernel("MeasureDerivatives"));
    m_MeasureDerivatives->SetArguments(layout, m_Accumulators.sums, m_Accumulators.termValues, parts);
    m_BalanceWeights.emplace(this->MakeKernel("BalanceWeights"));
    m_BalanceWeights->SetArguments(layout, parts, m_Groups, m_Accumulators.termValues);
  }
}

std::uint64_t
Cost::CountBytes(const Launcher &              launcher,
                 const std::vector<TermPlan> & plans,
                 const StageOptions &          stage,
                 const TransformModel::Shape & shape,
                 int                           vectors)
{
  const std::int64_t valueCount = shape.valueCount;
  const CostLayout   layout = MakeLayout(launcher, plans.size(), stage, shape);
  // Beside the optimizer's vectors, there are the parameters and the scales.
  std::uint64_t bytes = sizeof(cl_float) * valueCount * (vectors + 2) + sizeof(LogEntry) * LogRows * layout.rowLength;
  for (const TermPlan & plan : plans)
  {
    bytes += sizeof(cl_long) * (valueCount * layout.copyCount + 2 * plan.options.metric.tableSize);
    bytes += plan.CountPatchBytes() + (Fuses(launcher, plans, stage, shape) ? plan.CountKeptBytes() : 0);
    bytes += shape.time ? FrameParameters::CountBytes(shape, plan.CountFrames()) : 0;
    bytes += plan.options.metric.compareFrames
               ? FrameMatrices::CountBytes(plan.CountFrames(), plan.CountMostFrameSamples())
               : 0;
  }
  return bytes;
}

const LevelImage &
Cost::FindImage(const LevelImagePlan & plan, ImageCache & cache)
{
  const auto number =
    static_cast<std::size_t>(std::find(m_ImagePlans.begin(), m_ImagePlans.end(), plan) - m_ImagePlans.begin());
  if (number == m_ImagePlans.size())
  {
    m_Images.emplace_back(m_Context.launcher, cache, plan);
    m_ImagePlans.push_back(plan);
  }
  return m_Images[number];
}

bool
Cost::IsRandom() const
{
  return std::any_of(m_Terms.begin(), m_Terms.end(), [](const Term & term) { return term.GetPlan().IsRandom(); });
}

bool
Cost::IsConfinedToRegions() const
{
  return std::any_of(m_Terms.begin(), m_Terms.end(), [](const Term & term) {
    return term.GetPlan().IsRandom() && term.GetPlan().options.sampler.regionSize;
  });
}

void
Cost::SetScales(const std::vector<float> & scales)
{
  m_Scales = m_Context.launcher.Send(scales);
}

Volume
Cost::MakeVector() const
{
  return m_Context.launcher.Zeros(ScalarType::Float32, m_Context.shape.valueCount);
}

void
Cost::Evaluate(const SampleSet & samples)
{
  for (Term & term : m_Terms)
  {
    term.Evaluate(samples);
  }
  if (m_MeasureDerivatives && m_BalanceWeights)
  {
    this->Launch(*m_MeasureDerivatives);
    m_Context.launcher.Launch(*m_BalanceWeights, 1);
  }
}

void
Cost::Collect(int row, const Volume & gradient, const Volume & other)
{
  m_Collect.SetArguments(row);
  this->AddGradientArguments(m_Collect);
  m_Collect.AddArguments(gradient, other);
  this->Launch(m_Collect);
}

void
Cost::Multiply(int row, const Volume & one, const Volume & other)
{
  m_Multiply.SetArguments(row, m_Accumulators.layout, m_Log, one, other);
  this->Launch(m_Multiply);
}

void
Cost::Combine(const Volume & result, double a, const Volume & one, double b, const Volume & other, bool scalesOther)
{
  Coefficients factors{};
  factors.one = a;
  (scalesOther ? factors.scaledOther : factors.other) = b;
  m_Combine.SetArguments(m_Accumulators.layout, m_Scales, factors, one, other, result);
  this->Launch(m_Combine);
}

void
Cost::Perturb(const Volume & centre, double sigma, int number)
{
  RandomStream random = m_Context.random;
  random.number = number;
  random.purpose = static_cast<cl_uint>(SampleSet::Purpose::Perturbation);
  Kernel kernel = this->MakeKernel("Perturb");
  kernel.SetArguments(
    m_Accumulators.layout, m_Scales, random, static_cast<cl_float>(sigma), centre, m_Context.parameters);
  this->Launch(kernel);
}

Kernel
Cost::MakeKernel(const char * name, const std::string & unit) const
{
  return m_Context.launcher.MakeKernel(
    std::string(kernels::Gradient) + (unit.empty() ? kernels::GradientKernels : unit), name);
}

void
Cost::AddGradientArguments(Kernel & kernel) const
{
  kernel.AddArguments(m_Accumulators.layout, m_Accumulators.sums, m_Accumulators.termValues, m_Scales, m_Log);
}

void
Cost::AddLogArguments(Kernel & kernel) const
{
  kernel.AddArguments(m_Accumulators.layout, m_Log);
}

void
Cost::Launch(Kernel & kernel) const
{
  m_Context.launcher.Launch(kernel, m_Groups);
}

std::vector<LogRow>
Cost::ReadLog(int count) const
{
  const int           length = m_Accumulators.layout.rowLength;
  const auto          entries = m_Context.launcher.Receive<LogEntry>(m_Log, count * length);
  std::vector<LogRow> rows(count);
  auto                start = entries.begin();
  for (LogRow & row : rows)
  {
    auto entry = std::exchange(start, start + length);
    row.state = entry++->state;
    for (std::size_t number = 0; number < m_Terms.size(); ++number)
    {
      const TermValue & term = entry++->term;
      row.value += static_cast<double>(term.value) * term.weight;
      row.termValues.push_back(term.value);
      if (std::isnan(term.value) && !row.invalidTerm)
      {
        row.invalidTerm = number;
        row.validShare = term.validShare;
      }
    }
    for (int group = 0; group < m_Groups; ++group, ++entry)
    {
      row.square += entry->products.square;
      row.product += entry->products.product;
    }
    for (int term = 0; term < m_Accumulators.layout.measuredTermCount; ++term)
    {
      double square = 0;
      for (int part = term * m_Groups; part < (term + 1) * m_Groups; ++part)
      {
        square += entry[part / 4].squares[part % 4];
      }
      row.termGradientMagnitudes.push_back(std::sqrt(square));
    }
  }
  return rows;
}
} // namespace itk::ocl::reg
