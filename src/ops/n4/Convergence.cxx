// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/n4/Convergence.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::n4
{
namespace
{
constexpr std::int64_t LeastSampleCount = 8192;
/** The mean moves most at the start, so a stretch is at most one in so many of the pixels before it. */
constexpr std::int64_t StretchesPerPrefix = 1024;
/** Several times the sample's relative error. */
constexpr float DoubtfulShare = 0.03F;

/** ITK's recurrences for the mean and the squared deviations, with its rounding. */
class RunningVariation
{
public:
  /** Takes the step of the pixel at that place in the list so many times. */
  void
  Add(float change, std::int32_t entry, float repeats)
  {
    // ITK counts in float too.
    const auto   count = static_cast<float>(std::min(entry + 1, 1 << 24));
    const float  ratio = std::exp(change);
    const float  deviation = ratio - m_Mean;
    const double share = (count - 1.0) / count;
    m_Squares += repeats * (static_cast<float>(m_Squares + deviation * deviation * share) - m_Squares);
    m_Mean += repeats * (static_cast<float>(m_Mean * share + ratio / count) - m_Mean);
  }

  float
  GetCoefficient(std::int32_t count) const
  {
    return static_cast<float>(std::sqrt(m_Squares / (std::min(count, 1 << 24) - 1.0))) / m_Mean;
  }

private:
  float m_Mean{ 0 };
  float m_Squares{ 0 };
};
} // namespace

ConvergenceMeasure::ConvergenceMeasure(Job & job, Volume changes, std::int32_t count)
  : m_Job(job)
  , m_Changes(std::move(changes))
  , m_Count(count)
  , m_Pick(job, "Pick")
{
  // Steps of the golden ratio keep the picks from lining up with the image's rows.
  constexpr double   goldenRatio = 0.6180339887498949;
  const std::int64_t longest = DivideUp(count, LeastSampleCount);
  for (std::int64_t start = 0, length = 1; start < count; start += length)
  {
    length = std::min({ 1 + start / StretchesPerPrefix, longest, count - start });
    const double place = std::fmod(goldenRatio * static_cast<double>(m_Entries.size()), 1.0);
    m_Entries.push_back(static_cast<cl_int>(start + static_cast<std::int64_t>(place * static_cast<double>(length))));
    m_StretchLengths.push_back(static_cast<float>(length));
  }
  if (count > 0)
  {
    m_EntriesOnDevice = job.SendParameters(m_Entries.data(), ScalarType::Int32, m_Entries.size());
    m_Sample = job.Allocate(m_EntriesOnDevice.With(ScalarType::Float32));
  }
}

void
ConvergenceMeasure::QueueSampling()
{
  if (m_Count > 0)
  {
    m_Pick.RunItems(m_Sample.ScalarCount(), m_EntriesOnDevice, m_Changes, m_Sample);
  }
}

float
ConvergenceMeasure::Receive(float threshold)
{
  std::vector<float> changes(m_Entries.size());
  if (m_Count > 0)
  {
    m_Job.ReceiveParameters(m_Sample, changes.data());
  }
  RunningVariation sampled;
  for (std::size_t pick = 0; pick < changes.size(); ++pick)
  {
    sampled.Add(changes[pick], m_Entries[pick], m_StretchLengths[pick]);
  }
  const float estimate = sampled.GetCoefficient(m_Count);
  if (m_Count <= LeastSampleCount || !(std::abs(estimate - threshold) < DoubtfulShare * threshold))
  {
    return estimate;
  }

  changes.resize(m_Count);
  m_Job.Download(m_Changes, changes.data());
  RunningVariation whole;
  for (std::int32_t entry = 0; entry < m_Count; ++entry)
  {
    whole.Add(changes[entry], entry, 1);
  }
  return whole.GetCoefficient(m_Count);
}
} // namespace itk::ocl::n4
