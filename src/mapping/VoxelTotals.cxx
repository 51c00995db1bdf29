// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "mapping/VoxelTotals.h"

#include "KernelSources.h"

namespace itk::ocl
{
namespace
{
/** These kernels wait for memory at each voxel, so even a small volume should spread over many groups. */
constexpr std::int64_t ShortestStretch = 512;

struct Record
{
  std::array<cl_float4, 3> sums;
  cl_float                 least;
  cl_float                 most;
};
} // namespace

StretchKernel::StretchKernel(Job &               job,
                             const std::string & source,
                             const char *        name,
                             const Volume &      voxels,
                             std::int64_t        cost,
                             const Defines &     defines)
  : m_Kernel(job,
             { { ScalarType::Float32, 1, voxels.dimension, voxels.region }, voxels.buffer },
             std::string(kernels::Voxels) + kernels::Totals + source,
             name,
             Defines(defines).Set("DIMENSION", voxels.dimension),
             ShortestStretch)
  , m_Cost(cost)
{}

VoxelTotals
StretchKernel::Collect()
{
  VoxelTotals totals;
  m_Kernel.Collect<Record>(m_Cost, [&totals](const Record & record) {
    for (unsigned int entry = 0; entry < 12; ++entry)
    {
      totals.sums[entry / 4][entry % 4] += record.sums[entry / 4].s[entry % 4];
    }
    totals.least = std::min<double>(totals.least, record.least);
    totals.most = std::max<double>(totals.most, record.most);
  });
  return totals;
}

VectorLengths
MeasureVectors(Job & job, const Volume & vectors, const Coordinates & scales)
{
  const VoxelTotals totals =
    StretchKernel(job, kernels::MeasureVectors, "MeasureVectors", vectors).Sum(ToFloat4(scales));
  return { std::sqrt(totals.sums[0][0]), totals.most };
}
} // namespace itk::ocl
