// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/MemoryPlan.h"

#include "registration/DeviceMemory.h"
#include "registration/dense/BlockMetric.h"
#include "registration/dense/Checks.h"
#include "registration/dense/Solver.h"
#include "runtime/Device.h"
#include "runtime/Errors.h"

#include <algorithm>

namespace itk::ocl::dense
{
namespace
{
/** With its coarser levels, of which thick slices make the first larger. */
double
CountPyramidBytes(const std::vector<RegistrationImage> & images, bool hasMask)
{
  const auto voxels = static_cast<double>(images.front().grid.region.PixelCount());
  return voxels * sizeof(float) * static_cast<double>(CountChannels(images) + (hasMask ? 1 : 0)) * 4 / 3;
}

/** Of the dense stage, beside the images and the field. */
double
CountWorkingBytesPerVoxel(const DenseRequest & request)
{
  const std::size_t pairs = std::max(CountChannels(request.fixed), CountChannels(request.moving));
  return request.options.model == OclRegistrationModel::Dense
           ? static_cast<double>(Solver::CountBytesPerVoxel(pairs) +
                                 Metric::CountBytesPerVoxel(request.options.metric, pairs))
           : 0;
}
} // namespace

MemoryPlan
PlanMemory(const Job & job, const DenseRequest & request)
{
  const RegistrationImage & fixed = request.fixed.front();
  const auto                voxels = static_cast<double>(fixed.grid.region.PixelCount());
  const auto                movingVoxels = static_cast<double>(request.moving.front().grid.region.PixelCount());
  const double              vectorBytes = fixed.dimension * sizeof(float);

  const double perVoxel = CountWorkingBytesPerVoxel(request);
  const bool   skipsFinest = perVoxel > 0 && SkipsFinestLevel(request.options);
  const double stage = voxels * (skipsFinest ? perVoxel / 4 + vectorBytes : perVoxel);
  const double lasting = CountPyramidBytes(request.fixed, request.fixedMask.has_value()) +
                         CountPyramidBytes(request.moving, request.movingMask.has_value()) + voxels * vectorBytes;
  const auto most = static_cast<std::uint64_t>(lasting + BlockMetric::CountBytes(fixed.grid.region) +
                                               std::max(stage, movingVoxels * vectorBytes));
  const auto largest = static_cast<std::uint64_t>(
    std::max(voxels * (perVoxel > 0 && !skipsFinest ? sizeof(cl_float4) : vectorBytes), movingVoxels * vectorBytes));

  const std::uint64_t budget = job.GetDevice().pool.GetBudget();
  if (most <= budget && largest <= job.GetDeviceInfo().LargestAllocationBytes)
  {
    return { most };
  }
  if (job.GetDevice().laneCount > 1)
  {
    job.RefuseForMemory("the registration needs " + FormatBytes(most) +
                        " of device memory, but its share of the budget is " + FormatBytes(budget) +
                        ". Run it alone, or raise ITK_OCL_MEMORY_LIMIT.");
  }
  // A sweep over the tiles reads one field and Adam's moments, and writes others.
  const double sweep = perVoxel > 0 ? voxels * (vectorBytes + (skipsFinest ? 4 : 16)) : 0;
  return { budget, lasting + std::max(sweep, movingVoxels * vectorBytes) };
}

std::uint64_t
FindRoomForParts(const Job & job, const DenseRequest & request)
{
  MemoryPool &        pool = job.GetDevice().pool;
  const std::uint64_t budget = pool.GetBudget();
  const std::uint64_t free = (reg::AllocationLock(job), pool.GetRoom(budget));

  // The smallest tile has 12 voxels a side, and reaches over several times as many.
  const std::size_t channels = CountChannels(request.fixed) + CountChannels(request.moving);
  const double      tile = std::pow(12, request.fixed.front().dimension) * 3 *
                      (CountWorkingBytesPerVoxel(request) + static_cast<double>(channels * sizeof(float)));
  const auto least = 2 * SmallestBudget + static_cast<std::uint64_t>(tile) + 160 * request.fixedLandmarks.size();
  if (free < least)
  {
    job.RefuseForMemory("the registration needs at least " + FormatBytes(least) + " of device memory, but " +
                        FormatBytes(free) + " of the budget of " + FormatBytes(budget) +
                        " are free. Raise ITK_OCL_MEMORY_LIMIT.");
  }
  // The rest is for tables, and for filters on other threads.
  return free - SmallestBudget / 2 - free / 16;
}
} // namespace itk::ocl::dense
