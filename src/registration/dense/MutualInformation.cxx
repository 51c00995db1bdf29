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
FindSlopes(const std::vector<cl_uint> & counts)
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

private:
  Kernel
  MakeKernel(const std::string & name) const
  {
    return m_Images.bench.MakeKernel({ kernels::Forces, kernels::InformationForce }, name, Defines().Set("BINS", Bins));
  }

  void
  AddForces(const ChannelPair & channels, cl_int adds) override
  {
    constexpr float    scale = 6;
    const Workbench &  bench = m_Images.bench;
    const Level &      level = *m_Inputs.fixed;
    const Volume &     fixed = level.channels[channels.fixed];
    const std::int64_t voxels = level.grid.region.PixelCount();
    const std::int64_t stride = DivideUp(voxels, MostSamples) | 1;
    const Volume       counts = bench.Send(std::vector<cl_uint>(std::size_t{ Bins } * Bins));
    const std::size_t  group = m_CountPairs.FitGroup(bench.GetJob().GetDeviceInfo().IsGpu ? 256 : 1);
    m_CountPairs.SetArguments(
      fixed, m_Warped, m_Weights, static_cast<cl_int>(DivideUp(voxels, stride)), static_cast<cl_int>(stride), counts);
    m_CountPairs.Launch(cl::NDRange(group * bench.GetJob().GetDeviceInfo().ComputeUnits), cl::NDRange(group));

    Launch(m_AddForce,
           level.GetSize(),
           fixed,
           m_Warped,
           bench.Send(FindSlopes(bench.Receive<cl_uint>(counts, std::size_t{ Bins } * Bins))),
           m_Weights,
           scale * channels.weight,
           adds,
           m_Inputs.forces,
           ToInt4(level.GetSize()));
  }

  Kernel m_CountPairs;
  Kernel m_AddForce;
};
} // namespace

std::unique_ptr<Metric>
MakeMutualInformation(const ImagePair & images, const Region & largest)
{
  return std::make_unique<MutualInformation>(images, largest);
}
} // namespace itk::ocl::dense
