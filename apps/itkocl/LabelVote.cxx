// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "LabelVote.h"

#include "Voxels.h"

#include <algorithm>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
/** Labels are compared by their bytes, so any type stays exact. */
const std::byte *
FindWinner(const AnyImage & labels, std::size_t labelBytes, const Extent & size, const Coordinates & index)
{
  std::array<const std::byte *, 8> corners{};
  std::array<double, 8>            votes{};
  for (std::size_t corner = 0; corner < corners.size(); ++corner)
  {
    double       weight = 1;
    std::int64_t offset = 0;
    for (std::size_t axis = 3; axis-- > 0;)
    {
      const double at = std::floor(index[axis]) + static_cast<double>(corner >> axis & 1);
      weight *= 1 - std::abs(index[axis] - at);
      offset = offset * size[axis] + std::clamp<std::int64_t>(std::llround(at), 0, size[axis] - 1);
    }
    const std::byte * const label = corners[corner] = labels.GetBuffer() + offset * labelBytes;
    const auto isSame = [&](const std::byte * other) { return std::equal(label, label + labelBytes, other); };
    votes[std::find_if(corners.begin(), corners.end(), isSame) - corners.begin()] += weight;
  }
  return corners[std::max_element(votes.begin(), votes.end()) - votes.begin()];
}
} // namespace

AnyImage
WarpLabelsByVote(const AnyImage & labels, const AnyImage & field)
{
  const std::size_t dimension = field.GetGrid().size();
  const std::size_t labelBytes = BytesPerPixel(labels.GetPixelFormat());
  const Voxels      source(DropFlatAxes(labels.GetGrid(), dimension));
  const Voxels      target(field.GetGrid());
  AnyImage          warped(field.GetGrid(), labels.GetPixelFormat());
  std::fill_n(warped.GetBuffer(), warped.GetSizeInBytes(), std::byte{});
  ForEachInParallel(target.Count(), [&](std::size_t voxel) {
    Coordinates point = target.PointOf(voxel);
    std::transform(
      point.begin(), point.begin() + dimension, ValuesOf(field) + voxel * dimension, point.begin(), std::plus<>());
    if (const Grid & grid = source.GetGrid(); source.FindNearest(point))
    {
      std::copy_n(FindWinner(labels, labelBytes, grid.region.size, grid.pointToIndex(point)),
                  labelBytes,
                  warped.GetBuffer() + voxel * labelBytes);
    }
  });
  return warped;
}
} // namespace itk::ocl::apps
