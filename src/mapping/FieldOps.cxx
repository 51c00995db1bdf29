// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclFieldOps.h"

#include "KernelSources.h"
#include "mapping/Voxels.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl
{
namespace
{
const Layout &
LargerOf(const DeviceField & one, const DeviceField & other)
{
  return one.vectors.ScalarCount() > other.vectors.ScalarCount() ? one.vectors : other.vectors;
}

/** The kernel's first four arguments are those of MeasureJacobian, and the given ones follow. */
template <typename... TArguments>
FieldSummary
Summarize(Job & job, Kernel kernel, const DeviceField & field, const Extent & part, const TArguments &... arguments)
{
  const Extent & size = field.grid.region.size;
  const Extent   lines{ part[0], part[2], 1, 1 };
  const Volume   summaries = job.Allocate({ ScalarType::Float32, 4, 2, { {}, lines } });
  kernel.SetArguments(summaries, field.vectors, ToInt4(size), ToFloat16(field.grid.pointToIndex), arguments...);
  LaunchBox(kernel, lines);

  std::vector<cl_float4> values(summaries.region.PixelCount());
  job.ReceiveParameters(summaries, values.data());
  FieldSummary all{ HUGE_VAL, -HUGE_VAL };
  for (const cl_float4 & line : values)
  {
    all = { std::min<double>(all.least, line.s[0]),
            std::max<double>(all.most, line.s[1]),
            all.mean + line.s[2],
            all.count + line.s[3] };
  }
  return all.count > 0 ? FieldSummary{ all.least, all.most, all.mean / all.count, all.count } : FieldSummary();
}
} // namespace

void
InvertField(Job &               job,
            const DeviceField & field,
            const Affine &      affine,
            const DeviceField & inverse,
            const Volume &      errors)
{
  constexpr std::int64_t costPerVoxel = 2000;
  const Extent &         size = inverse.grid.region.size;
  const std::int64_t     planes = DivideUp(MostCostPerLaunch, costPerVoxel * size[0] * size[1]);
  Kernel kernel = MakeVoxelKernel(job, LargerOf(field, inverse), { kernels::InvertField }, "InvertField");
  for (std::int64_t first = 0; first < size[2]; first += planes)
  {
    kernel.SetArguments(field.vectors,
                        ToInt4(field.grid.region.size),
                        ToFloat16(field.grid.pointToIndex),
                        ToFloat16(field.grid.indexToPoint),
                        ToFloat16(MapIndices(field.grid, affine, field.grid)),
                        inverse.vectors,
                        IfAny{ errors },
                        ToInt4(size),
                        ToFloat16(MapIndices(inverse.grid, Affine::Identity(), field.grid)),
                        ToFloat16(MapIndices(inverse.grid, InverseOf(affine, field.vectors.dimension), field.grid)),
                        static_cast<cl_int>(first));
    LaunchBox(kernel, { size[0], size[1], std::min(planes, size[2] - first), 1 });
  }
}

FieldSummary
MeasureJacobian(Job & job, const DeviceField & field, const Region & part)
{
  return Summarize(job,
                   MakeVoxelKernel(job, field.vectors, { kernels::MeasureField }, "MeasureJacobian"),
                   field,
                   part.size,
                   ToInt4(part.index),
                   ToInt4(part.size));
}

FieldSummary
MeasureRoundTrip(Job & job, const DeviceField & field, const DeviceField & inverse)
{
  return Summarize(job,
                   MakeVoxelKernel(job, LargerOf(field, inverse), { kernels::MeasureField }, "MeasureRoundTrip"),
                   field,
                   field.grid.region.size,
                   inverse.vectors,
                   ToInt4(inverse.grid.region.size),
                   ToFloat16(inverse.grid.pointToIndex),
                   ToFloat16(MapIndices(field.grid, Affine::Identity(), inverse.grid)));
}
} // namespace itk::ocl
