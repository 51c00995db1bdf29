// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "KernelSources.h"
#include "registration/dense/Metrics.h"

#include <algorithm>
#include <numeric>

namespace itk::ocl::dense
{
namespace
{
constexpr int Bins = 32;

/** Each adds up to 64 to a count of 32 bits. */
constexpr std::int64_t MostSamples = 1 << 21;

/** A row for each fixed value, and a column for each moving one. */
using Table = std::vector<float>;
using Counts = std::vector<cl_uint>;

Table
Blur(Table table)
{
  for (const int stride : { 1, Bins })
  {
    const Table sharp = table;
    for (int bin = 0; bin < Bins * Bins; ++bin)
    {
      const int place = bin / stride % Bins;
      table[bin] =
        (sharp[bin - (place > 0 ? stride : 0)] + 2 * sharp[bin] + sharp[bin + (place + 1 < Bins ? stride : 0)]) / 4;
    }
  }
  return table;
}

/** The derivative of log p(fixed | moving) by the moving value, in bins. */
Table
FindSlopes(const Counts & counts)
{
  Table       table = Blur({ counts.begin(), counts.end() });
  const float least = 1 + 1e-6F * std::accumulate(table.begin(), table.end(), 0.0F);
  Table       columns(Bins, Bins * least);
  for (int bin = 0; bin < Bins * Bins; ++bin)
  {
    columns[bin % Bins] += table[bin];
  }
  for (int bin = 0; bin < Bins * Bins; ++bin)
  {
    table[bin] = std::log((table[bin] + least) / columns[bin % Bins]);
  }
  table = Blur(table);
  Table slopes(table.size());
  for (int bin = 0; bin < Bins * Bins; ++bin)
  {
    slopes[bin] = (table[bin + (bin % Bins + 1 < Bins ? 1 : 0)] - table[bin - (bin % Bins > 0 ? 1 : 0)]) / 2;
  }
  return slopes;
}

class MutualInformation : public Metric
{
public:
  MutualInformation(const ImagePair & images, const Region & largest)
    : Metric(images, largest)
    , m_CountPairs(this->MakeKernel("CountPairs"))
    , m_AddForce(this->MakeKernel("AddInformationForce"))
  {}

  bool
  StartTotals(std::int64_t voxels, std::size_t tiles) override
  {
    m_WholeVoxels = voxels;
    m_Totals.assign(tiles > 1 ? m_Images.channels.size() : 0, Counts(std::size_t{ Bins } * Bins));
    return tiles > 1;
  }

  void
  AddToTotals() override
  {
    for (std::size_t pair = 0; pair < m_Totals.size(); ++pair)
    {
      this->Warp(m_Images.channels[pair]);
      const Counts counts = this->CountPairs(m_Images.channels[pair], m_WholeVoxels);
      std::transform(counts.begin(), counts.end(), m_Totals[pair].begin(), m_Totals[pair].begin(), std::plus<>());
    }
  }

private:
  Kernel
  MakeKernel(const std::string & name) const
  {
    return m_Images.bench.MakeKernel({ kernels::Forces, kernels::InformationForce }, name, Defines().Set("BINS", Bins));
  }

  /** Samples as sparsely as suits a level of so many voxels. */
  Counts
  CountPairs(const ChannelPair & channels, std::int64_t wholeVoxels)
  {
    const Workbench &  bench = m_Images.bench;
    const Volume &     fixed = m_Inputs.fixed->channels[channels.fixed];
    const std::int64_t voxels = m_Inputs.fixed->grid.region.PixelCount();
    const std::int64_t stride = DivideUp(wholeVoxels, MostSamples) | 1;
    const Volume       counts = bench.Send(Counts(std::size_t{ Bins } * Bins));
    const std::size_t  group = m_CountPairs.FitGroup(bench.GetJob().GetDeviceInfo().IsGpu ? 256 : 1);
    m_CountPairs.SetArguments(
      fixed, m_Warped, m_Weights, static_cast<cl_int>(DivideUp(voxels, stride)), static_cast<cl_int>(stride), counts);
    m_CountPairs.Launch(cl::NDRange(group * bench.GetJob().GetDeviceInfo().ComputeUnits), cl::NDRange(group));
    return bench.Receive<cl_uint>(counts, std::size_t{ Bins } * Bins);
  }

  void
  AddForces(const ChannelPair & channels, cl_int adds) override
  {
    constexpr float scale = 6;
    const Level &   level = *m_Inputs.fixed;
    const Counts    counts = m_Totals.empty() ? this->CountPairs(channels, level.grid.region.PixelCount())
                                              : m_Totals[&channels - m_Images.channels.data()];
    Launch(m_AddForce,
           level.GetSize(),
           level.channels[channels.fixed],
           m_Warped,
           m_Images.bench.Send(FindSlopes(counts)),
           m_Weights,
           scale * channels.weight,
           adds,
           m_Inputs.forces,
           ToInt4(level.GetSize()));
  }

  Kernel m_CountPairs;
  Kernel m_AddForce;
  /** For each pair of channels, if the level runs in tiles. */
  std::vector<Counts> m_Totals;
  std::int64_t        m_WholeVoxels{};
};
} // namespace

std::unique_ptr<Metric>
MakeMutualInformation(const ImagePair & images, const Region & largest)
{
  return std::make_unique<MutualInformation>(images, largest);
}
} // namespace itk::ocl::dense
