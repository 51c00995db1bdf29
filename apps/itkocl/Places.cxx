// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Places.h"

#include "io/Messages.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace itk::ocl::apps
{
void
Places::Add(const Coordinates & point, double size)
{
  for (std::size_t axis = 0; axis < point.size(); ++axis)
  {
    Low[axis] = Count == 0 ? point[axis] : std::min(Low[axis], point[axis]);
    High[axis] = Count == 0 ? point[axis] : std::max(High[axis], point[axis]);
  }
  if (Count == 0 || size > Largest)
  {
    Largest = size;
    WorstPoint = point;
  }
  Sum += size;
  ++Count;
}

bool
Places::BoxContains(const Coordinates & point) const
{
  return Count != 0 && std::equal(Low.begin(), Low.end(), point.begin(), std::less_equal()) &&
         std::equal(High.begin(), High.end(), point.begin(), std::greater_equal());
}

std::string
Places::DescribeBox(unsigned int dimension) const
{
  std::vector<std::string> ranges(dimension);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    ranges[axis] = fmt::format("{} {:.5g} to {:.5g}", "xyz"[axis], Low[axis], High[axis]);
  }
  return io::Join(ranges, ", ");
}

std::string
FormatPoint(const Coordinates & point, unsigned int dimension)
{
  return fmt::format("({:.5g})", fmt::join(point.begin(), point.begin() + dimension, ", "));
}

double
DistanceBetween(const Coordinates & one, const Coordinates & other)
{
  return std::hypot(one[0] - other[0], one[1] - other[1], one[2] - other[2]);
}
} // namespace itk::ocl::apps
