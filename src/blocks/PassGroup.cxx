// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "blocks/PassGroup.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl
{
namespace
{
/** Parts that tile the frame give parts that tile the image. */
Region
ShareOf(const Region & image, const Region & frame, const Region & part)
{
  Region share;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    const double scale = static_cast<double>(image.size[axis]) / static_cast<double>(frame.size[axis]);
    const auto   place = [&](std::int64_t at) {
      return image.index[axis] + std::llround(scale * static_cast<double>(at - frame.index[axis]));
    };
    share.index[axis] = place(part.index[axis]);
    share.size[axis] = place(part.End(axis)) - share.index[axis];
  }
  return share;
}
} // namespace

BlockWork
PassGroup::Prepare(const Region & block) const
{
  BlockWork work{ input.With(Region{ {}, {} }), {} };
  for (const Branch & branch : branches)
  {
    std::optional<Schedule> & schedule = work.schedules.emplace_back();
    if (const Region share = ShareOf(branch.output.region, this->GetFrame(), block); share.PixelCount() > 0)
    {
      const Region & read = schedule.emplace(branch.passes, input, share).GetInput().region;
      work.input.region = work.input.region.PixelCount() == 0 ? read : work.input.region.Enclosing(read);
    }
  }
  for (std::size_t index = 0; index < branches.size(); ++index)
  {
    if (std::optional<Schedule> & schedule = work.schedules[index];
        schedule && schedule->GetInput().region != work.input.region)
    {
      schedule = Schedule(branches[index].passes, input, schedule->GetOutput().region, work.input.region);
    }
  }
  return work;
}

std::vector<std::uint64_t>
PassGroup::ListBuffers() const
{
  std::vector<std::uint64_t> sizes(needs.intermediates.begin(), needs.intermediates.end());
  sizes.insert(sizes.end(), BuffersEachWay, needs.input);
  for (const Branch & branch : branches)
  {
    sizes.insert(sizes.end(), BuffersEachWay, branch.blockBytes);
  }
  return sizes;
}

std::vector<std::size_t>
PassGroup::RankBuffers() const
{
  const std::vector<std::uint64_t> sizes = this->ListBuffers();
  std::vector<std::size_t>         ranks;
  for (auto size = sizes.begin(); size != sizes.end(); ++size)
  {
    // Of equal sizes, the first ranks higher.
    ranks.push_back(std::count(sizes.begin(), size, *size) +
                    std::count_if(sizes.begin(), sizes.end(), [size](std::uint64_t other) { return other > *size; }));
  }
  return ranks;
}
} // namespace itk::ocl
