// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/Overlap.h"

#include "io/ItkImages.h"
#include "io/Messages.h"
#include "io/Warnings.h"

#include "itkTransform.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace itk::ocl::io
{
namespace
{
/** The centres of a few pixels that are spread over the grid, with its corners among them. */
template <unsigned int VDimension>
std::vector<Point<double, VDimension>>
SamplePoints(const ImageBase<VDimension> & grid)
{
  constexpr SizeValueType                perAxis = VDimension == 2 ? 64 : 16;
  std::vector<Point<double, VDimension>> points(perAxis * perAxis * (VDimension == 2 ? 1 : perAxis));
  for (std::size_t i = 0; i < points.size(); ++i)
  {
    Index<VDimension> index;
    for (std::size_t axis = 0, rest = i; axis < VDimension; ++axis, rest /= perAxis)
    {
      index[axis] = rest % perAxis * (grid.GetLargestPossibleRegion().GetSize(axis) - 1) / (perAxis - 1);
    }
    grid.TransformIndexToPhysicalPoint(index, points[i]);
  }
  return points;
}

template <unsigned int VDimension>
std::string
DescribeExtent(const std::vector<Point<double, VDimension>> & points)
{
  std::vector<std::string> ranges;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    const auto [least, greatest] = std::minmax_element(
      points.begin(), points.end(), [axis](const auto & a, const auto & b) { return a[axis] < b[axis]; });
    ranges.push_back(fmt::format("{} {:.5g} to {:.5g}", "xyz"[axis], (*least)[axis], (*greatest)[axis]));
  }
  return Join(ranges, ", ");
}

template <unsigned int VDimension>
void
WarnIfApart(const OclAnyTransform & transform, const AnyGrid & output, const AnyGrid & input, const std::string & name)
{
  const auto inputGrid = ImageOnGrid<ImageBase<VDimension>>(input);
  auto       points = SamplePoints(*ImageOnGrid<ImageBase<VDimension>>(output));
  for (auto & point : points)
  {
    point = dynamic_cast<const Transform<double, VDimension, VDimension> &>(transform).TransformPoint(point);
    if (inputGrid->GetLargestPossibleRegion().IsInside(
          inputGrid->template TransformPhysicalPointToContinuousIndex<double>(point)))
    {
      return;
    }
  }
  Warn("the result is blank, because it has no overlap with " + name + ": its pixels map to " + DescribeExtent(points) +
       ", outside that image, which covers " + DescribeExtent(SamplePoints(*inputGrid)) +
       "; check the transform's direction, and the origins and spacings");
}
} // namespace

bool
IsBlank(const AnyImage & image)
{
  const std::size_t size = SizeOf(image.GetPixelFormat().Type);
  return std::memcmp(image.GetBuffer(), image.GetBuffer() + size, image.GetSizeInBytes() - size) == 0;
}

void
WarnIfNoOverlap(const OclAnyTransform & transform,
                const AnyGrid &         output,
                const AnyGrid &         input,
                const std::string &     inputName)
{
  (input.size() == 2 ? WarnIfApart<2> : WarnIfApart<3>)(transform, output, input, inputName);
}
} // namespace itk::ocl::io
