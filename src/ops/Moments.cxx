// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclStatisticsOps.h"

#include "KernelSources.h"
#include "ops/StatisticsRecords.h"

#include <cmath>

namespace itk::ocl
{
namespace
{
/** The product of two indices must fit 64 bits. */
constexpr std::int64_t LongestSide = std::int64_t{ 1 } << 32;

/** The sums of a MomentsRecord, over any number of groups. */
class MomentSums
{
public:
  MomentSums(unsigned int dimension, MomentOrder order)
    : m_First(dimension)
    , m_Second(order == MomentOrder::Second ? dimension * (dimension + 1) / 2 : 0)
  {}

  std::int64_t
  GetCostPerPixel() const
  {
    return 128 * static_cast<std::int64_t>(1 + m_First.size() + m_Second.size());
  }

  void
  Add(const MomentsRecord & record)
  {
    m_Mass.Add(record.mass);
    m_HasNonFinite = m_HasNonFinite || record.hasNonFinite != 0;
    for (std::size_t axis = 0; axis < m_First.size(); ++axis)
    {
      m_First[axis].Add(record.first[axis]);
      m_Least.at(axis) = std::min(m_Least.at(axis), record.leastIndex[axis]);
      m_Greatest.at(axis) = std::max(m_Greatest.at(axis), record.greatestIndex[axis]);
    }
    for (std::size_t entry = 0; entry < m_Second.size(); ++entry)
    {
      m_Second[entry].Add(record.second[entry]);
    }
  }

  /** The sums' indices count from the given one. */
  Moments
  Conclude(const Extent & start) const
  {
    const long double mass = m_HasNonFinite ? NAN : m_Mass.GetValue();
    Moments           moments{ static_cast<double>(mass) };
    if (m_Least[0] <= m_Greatest[0])
    {
      moments.bounds = {};
      for (std::size_t axis = 0; axis < m_First.size(); ++axis)
      {
        moments.bounds.index[axis] = start[axis] + m_Least[axis];
        moments.bounds.size[axis] = m_Greatest[axis] - m_Least[axis] + 1;
      }
    }
    for (std::size_t row = 0, entry = 0; mass != 0 && row < m_First.size(); ++row)
    {
      const long double mean = m_First[row].GetValue() / mass;
      moments.centre[row] = static_cast<double>(static_cast<long double>(start[row]) + mean);
      for (std::size_t column = 0; column <= row && entry < m_Second.size(); ++column, ++entry)
      {
        moments.central[row][column] = moments.central[column][row] =
          static_cast<double>((m_Second[entry].GetValue() - mean * m_First[column].GetValue()) / mass);
      }
    }
    return moments;
  }

private:
  ExactSum              m_Mass;
  std::vector<ExactSum> m_First;
  std::vector<ExactSum> m_Second;
  Extent                m_Least{ INT64_MAX, INT64_MAX, INT64_MAX, INT64_MAX };
  Extent                m_Greatest{};
  bool                  m_HasNonFinite{ false };
};

void
AddBlock(Job & job, const Volume & block, const Extent & start, MomentOrder order, MomentSums & sums)
{
  Defines defines;
  defines.Set("DIMENSION", block.dimension).Set("ORDER", static_cast<std::int64_t>(order));

  cl_long4 index{};
  cl_long4 size{};
  std::transform(block.region.index.begin(), block.region.index.end(), start.begin(), index.s, std::minus<>());
  std::copy(block.region.size.begin(), block.region.size.end(), size.s);
  ReducingKernel kernel(
    job, block, std::string(kernels::StatisticsRecords) + kernels::Moments, "ComputeMoments", defines);
  kernel.AddArguments(index, size);
  kernel.Collect<MomentsRecord>(sums.GetCostPerPixel(), [&sums](const MomentsRecord & record) { sums.Add(record); });
}
} // namespace

Moments
ComputeMoments(Job & job, const Source & image, MomentOrder order, const Passes & before)
{
  const Region & region = image.wanted;
  if (image.buffered.components != 1 || *std::max_element(region.size.begin(), region.size.end()) > LongestSide)
  {
    job.Refuse("there are no moments of " + image.buffered.Describe() +
               ". Use scalar pixels, and sides of at most 2^32.");
  }

  const MomentSums none(image.buffered.dimension, order);
  MomentSums       sums = none;
  Pass             pass = ReducingPass(
    image, [&] { sums = none; }, sizeof(MomentsRecord));
  pass.run = [&](Job & running, const Volume & block, const Volume &) {
    AddBlock(running, block, region.index, order, sums);
  };
  Passes passes = before;
  passes.push_back(pass);
  RunReduction(job, image, passes);
  return sums.Conclude(region.index);
}
} // namespace itk::ocl
