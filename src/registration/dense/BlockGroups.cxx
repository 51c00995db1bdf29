// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/BlockGroups.h"

#include "mapping/Voxels.h"
#include "registration/dense/Parts.h"

#include <algorithm>
#include <optional>

namespace itk::ocl::dense
{
namespace
{
/** Sets the group's regions, and returns the bounds of its centres. `displaced` bounds the moving indices of the
 * field's voxels, if there is a field. */
Bounds
FindRegions(const BlockArrangement & blocks, std::optional<CachedBounds> & displaced, BlockGroup & group)
{
  Bounds centres;
  for (const Coordinates & centre : group.centres)
  {
    centres.Include(centre);
  }
  const Bounds samples = centres.Plus(blocks.samples);
  group.fixed = samples.Through(blocks.fixed.pointToIndex).PixelsOf(blocks.fixed.region, 0);

  Bounds moving;
  for (std::size_t number = 0; number < group.transformCount && !displaced; ++number)
  {
    moving.Include(samples.Through(blocks.moving.pointToIndex.After(blocks.transforms[group.firstTransform + number])));
  }
  if (displaced)
  {
    const Grid & grid = blocks.field.grid;
    group.field = samples.Through(grid.pointToIndex).PixelsOf(grid.region, 0);
    // A sample may lie up to a voxel beyond the field's outer ones.
    const Affine toMoving = blocks.moving.pointToIndex.After(blocks.transforms.front())
                              .After(InverseOf(grid.pointToIndex, blocks.field.vectors.dimension));
    moving = displaced->Over(group.field).Plus(Bounds{ { -1, -1, -1 }, { 1, 1, 1 } }.Through({ toMoving.matrix }));
  }
  group.moving = moving.PixelsOf(blocks.moving.region, 0);
  return centres;
}

/** Leaves the first half in the group, and returns the second. */
BlockGroup
HalveGroup(BlockGroup & group, const Bounds & centres)
{
  if (group.transformCount > 1)
  {
    const std::size_t rest = group.transformCount / 2;
    group.transformCount -= rest;
    return { group.centres, group.firstTransform + group.transformCount, rest };
  }
  Coordinates sides{};
  std::transform(centres.high.begin(), centres.high.end(), centres.low.begin(), sides.begin(), std::minus<>());
  const auto axis = std::max_element(sides.begin(), sides.end()) - sides.begin();
  const auto middle = group.centres.begin() + static_cast<std::ptrdiff_t>(group.centres.size() / 2);
  std::nth_element(group.centres.begin(), middle, group.centres.end(), [axis](const auto & one, const auto & other) {
    return one[axis] < other[axis];
  });
  BlockGroup second{ { middle, group.centres.end() }, group.firstTransform, 1 };
  group.centres.erase(middle, group.centres.end());
  return second;
}
} // namespace

std::vector<BlockGroup>
GroupBlocks(const Job & job, const BlockArrangement & blocks, const std::function<bool(const BlockGroup &)> & fits)
{
  std::optional<CachedBounds> displaced;
  if (const StoredField & field = blocks.field; field.vectors.Exists())
  {
    const Affine toMoving = blocks.moving.pointToIndex.After(blocks.transforms.front());
    displaced = BoundVectors(field.vectors,
                             toMoving.After(InverseOf(field.grid.pointToIndex, field.vectors.dimension)),
                             toMoving.After(blocks.fromField));
  }

  std::vector<BlockGroup> groups{ { blocks.centres, 0, blocks.transforms.size() } };
  for (std::size_t number = 0; number < groups.size();)
  {
    BlockGroup & group = groups[number];
    const Bounds centres = FindRegions(blocks, displaced, group);
    if (fits(group))
    {
      ++number;
    }
    else if (group.transformCount * group.centres.size() > 1)
    {
      groups.push_back(HalveGroup(group, centres));
    }
    else
    {
      job.RefuseForMemory("the device's budget does not hold the voxels that one block of samples reads, because the "
                          "transform spreads it so far. Raise ITK_OCL_MEMORY_LIMIT.");
    }
  }
  return groups;
}
} // namespace itk::ocl::dense
