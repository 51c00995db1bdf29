// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/SameGrid.h"

#include "io/Frames.h"
#include "io/Messages.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace itk::ocl::io
{
namespace
{
/** Whether the voxels coincide, to within the digits that file formats keep. */
bool
IsSameGrid(const AnyGrid & one, const AnyGrid & other)
{
  const auto   isFiner = [](const Axis & axis, const Axis & next) { return axis.Spacing < next.Spacing; };
  const double tolerance = 0.01 * std::min_element(one.begin(), one.end(), isFiner)->Spacing;
  for (std::size_t row = 0; row < one.size(); ++row)
  {
    double shift = std::abs(one[row].Origin - other[row].Origin);
    for (std::size_t axis = 0; axis < one.size(); ++axis)
    {
      shift += static_cast<double>(one[axis].Size - 1) * std::abs(one[axis].Direction[row] * one[axis].Spacing -
                                                                  other[axis].Direction[row] * other[axis].Spacing);
    }
    if (shift > tolerance)
    {
      return false;
    }
  }
  return true;
}
} // namespace

void
RequireSameGrid(const std::filesystem::path & file,
                const AnyGrid &               grid,
                const std::filesystem::path & reference,
                const AnyGrid &               referenceGrid)
{
  // A slice has a place along the third axis only if both files give one. The time of a frame does not count.
  const std::size_t dimension = std::min<std::size_t>({ grid.size(), referenceGrid.size(), TimeAxis });
  const AnyGrid     own = DropFlatAxes(grid, dimension);
  const AnyGrid     wanted = DropFlatAxes(referenceGrid, dimension);
  if (FormatSize(own) != FormatSize(wanted) || !IsSameGrid(FrameGridOf(own), FrameGridOf(wanted)))
  {
    throw std::runtime_error(fmt::format(
      "{} is not on the grid of {}: {}; put it there with itkocl resample --reference, and --labels for labels",
      Quote(file),
      Quote(reference),
      FormatSize(own) == FormatSize(wanted) ? "its origin, spacing or direction differs"
                                            : "it has " + FormatSize(own) + " voxels, not " + FormatSize(wanted)));
  }
}
} // namespace itk::ocl::io
