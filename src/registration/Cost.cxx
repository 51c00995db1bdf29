// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Cost.h"

#include "KernelSources.h"

#include <algorithm>
#include <cmath>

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

/** A copy for each core saves atomic additions, but every iteration reads all copies. */
int
CountCopies(const Launcher & launcher, std::int64_t valueCount)
{
  constexpr std::int64_t mostValues = 1 << 21;
  return launcher.HasWideGroups()
           ? 1
           : static_cast<int>(std::clamp<std::int64_t>(mostValues / valueCount, 1, launcher.GetMostGroups()));
}
} // namespace

Cost::Cost(const LevelSetting &          setting,
           const std::vector<TermPlan> & plans,
           ImageStore &                  store,
           bool                          hasRelativeWeights)
  : m_Setting(setting)
  , m_Groups(CountVectorGroups(setting.launcher, setting.shape.valueCount))
  , m_Layout{}
  , m_Collect(this->MakeKernel("Collect"))
  , m_Multiply(this->MakeKernel("Multiply"))
  , m_Combine(this->MakeKernel("Combine"))
{
  const Launcher &   launcher = setting.launcher;
  const auto         terms = static_cast<std::int64_t>(plans.size());
  const std::int64_t values = setting.shape.valueCount;
  const int          copies = CountCopies(launcher, values);
  m_Layout = ToInt4({ terms, values / 4, copies, 1 + terms + m_Groups });
  m_Accumulators = { launcher.Zeros(ScalarType::Int64, terms * copies * values),
                     copies,
                     launcher.Allocate(ScalarType::Float32, 4 * terms) };
  m_Log = launcher.Zeros(ScalarType::Float32, 4 * LogRows * m_Layout.s[3]);
  for (const TermPlan & plan : plans)
  {
    const LevelImage & fixed = this->FindImage(plan.fixed, store);
    const LevelImage & moving = this->FindImage(plan.moving, store);
    m_Terms.emplace_back(setting, plan, fixed, moving, static_cast<int>(m_Terms.size()), m_Accumulators);
  }
  if (hasRelativeWeights)
  {
    const Volume parts = launcher.Allocate(ScalarType::Float32, terms * m_Groups);
    m_MeasureDerivatives.emplace(this->MakeKernel("MeasureDerivatives"));
    m_MeasureDerivatives->SetArguments(m_Layout, m_Accumulators.sums, m_Accumulators.outcomes, parts);
    m_BalanceWeights.emplace(this->MakeKernel("BalanceWeights"));
    m_BalanceWeights->SetArguments(m_Layout, parts, m_Groups, m_Accumulators.outcomes);
  }
}

std::uint64_t
Cost::CountBytes(const Launcher & launcher, const std::vector<TermPlan> & plans, std::int64_t valueCount, int vectors)
{
  // Beside the optimizer's vectors, there are the parameters and the scales.
  std::uint64_t bytes = sizeof(cl_float) * valueCount * (vectors + 2) +
                        sizeof(cl_float4) * LogRows * (1 + plans.size() + CountVectorGroups(launcher, valueCount));
  for (const TermPlan & plan : plans)
  {
    bytes += sizeof(cl_long) * (valueCount * CountCopies(launcher, valueCount) + 2 * plan.metric.tableSize);
  }
  return bytes;
}

const LevelImage &
Cost::FindImage(const LevelRecipe & recipe, ImageStore & store)
{
  const auto number =
    static_cast<std::size_t>(std::find(m_Recipes.begin(), m_Recipes.end(), recipe) - m_Recipes.begin());
  if (number == m_Recipes.size())
  {
    m_Images.emplace_back(m_Setting.launcher, store, recipe);
    m_Recipes.push_back(recipe);
  }
  return m_Images[number];
}

bool
Cost::IsRandom() const
{
  return std::any_of(
    m_Terms.begin(), m_Terms.end(), [](const Term & term) { return term.GetPlan().sampler.IsRandom(); });
}

bool
Cost::IsConfinedToRegions() const
{
  return std::any_of(
    m_Terms.begin(), m_Terms.end(), [](const Term & term) { return term.GetPlan().sampler.regionSize.has_value(); });
}

void
Cost::SetScales(const std::vector<float> & scales)
{
  m_Scales = m_Setting.launcher.Send(scales);
}

Volume
Cost::MakeVector() const
{
  return m_Setting.launcher.Zeros(ScalarType::Float32, m_Setting.shape.valueCount);
}

void
Cost::Evaluate(const Draw & draw)
{
  for (Term & term : m_Terms)
  {
    term.Evaluate(draw);
  }
  if (m_MeasureDerivatives && m_BalanceWeights)
  {
    this->Launch(*m_MeasureDerivatives);
    m_Setting.launcher.Launch(*m_BalanceWeights, 1);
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
  m_Multiply.SetArguments(row, m_Layout, m_Log, one, other);
  this->Launch(m_Multiply);
}

void
Cost::Combine(const Volume & result, double a, const Volume & one, double b, const Volume & other, bool scalesOther)
{
  m_Combine.SetArguments(
    m_Layout, m_Scales, ToFloat4({ a, scalesOther ? 0 : b, scalesOther ? b : 0 }), one, other, result);
  this->Launch(m_Combine);
}

void
Cost::Perturb(const Volume & centre, double sigma, int number)
{
  const auto &   key = m_Setting.randomKey;
  const cl_uint4 random{
    { key[0], key[1], static_cast<cl_uint>(number), static_cast<cl_uint>(Draw::Purpose::Perturbation) }
  };
  Kernel kernel = this->MakeKernel("Perturb");
  kernel.SetArguments(m_Layout, m_Scales, random, static_cast<cl_float>(sigma), centre, m_Setting.parameters);
  this->Launch(kernel);
}

Kernel
Cost::MakeKernel(const char * name, const char * unit) const
{
  return m_Setting.launcher.MakeKernel(std::string(kernels::Gradient) + unit, name);
}

void
Cost::AddGradientArguments(Kernel & kernel) const
{
  kernel.AddArguments(m_Layout, m_Accumulators.sums, m_Accumulators.outcomes, m_Scales, m_Log);
}

void
Cost::AddLogArguments(Kernel & kernel) const
{
  kernel.AddArguments(m_Layout, m_Log);
}

void
Cost::Launch(Kernel & kernel) const
{
  m_Setting.launcher.Launch(kernel, m_Groups);
}

std::vector<Record>
Cost::ReadLog(int count) const
{
  const int           length = m_Layout.s[3];
  const auto          rows = m_Setting.launcher.Receive<cl_float4>(m_Log, count * length);
  std::vector<Record> records(count);
  for (int row = 0; row < count; ++row)
  {
    Record & record = records[row];
    auto     entry = rows.begin() + row * length;
    record.state = *entry++;
    for (std::size_t term = 0; term < m_Terms.size(); ++term)
    {
      const auto [value, gain, share, weight] = entry++->s;
      record.value += static_cast<double>(value) * weight;
      record.termValues.push_back(value);
      if (std::isnan(value) && !record.lackingTerm)
      {
        record.lackingTerm = term;
        record.validShare = share;
      }
    }
    for (int group = 0; group < m_Groups; ++group, ++entry)
    {
      record.square += entry->s[0];
      record.product += entry->s[1];
    }
  }
  return records;
}
} // namespace itk::ocl::reg
