// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/OutsidePoints.h"

#include "elastix/files/AffineMap.h"
#include "io/Messages.h"
#include "io/Warnings.h"

#include <algorithm>

namespace itk::ocl::io
{
namespace
{
std::size_t
CountOutside(const GivenPoints & points, PointReading reading, const PointDomain & domain)
{
  // A surface may lie on the outer faces of the pixels.
  constexpr double reach = 0.501;
  const Affine     toLps = reading == PointReading::Index ? domain.Pixels.indexToPoint
                           : reading == PointReading::Ras ? elx::FlipBetweenRasAndLps()
                                                          : Affine::Identity();
  const Region &   region = domain.Pixels.region;
  return std::count_if(points.Numbers.begin(), points.Numbers.end(), [&](const Coordinates & numbers) {
    const Coordinates index = domain.Pixels.pointToIndex(domain.Enter ? domain.Enter(toLps(numbers)) : toLps(numbers));
    bool              isInside = true;
    for (unsigned int axis = 0; axis < domain.Dimension; ++axis)
    {
      isInside = isInside && index[axis] >= region.index[axis] - reach && index[axis] <= region.End(axis) - 1 + reach;
    }
    return !isInside;
  });
}
} // namespace

GivenPoints
DescribePoints(const OclPointFile & points, const std::filesystem::path & file, PointReading physical)
{
  GivenPoints given{ file, false, points.AreIndices ? PointReading::Index : physical, {} };
  for (const std::vector<double> & point : points.Points)
  {
    std::copy(point.begin(), point.end(), given.Numbers.emplace_back().begin());
  }
  return given;
}

void
WarnOfOutsidePoints(const GivenPoints & points, const PointDomain & domain)
{
  const std::size_t outside = domain.Pixels.region.PixelCount() == 0 ? 0 : CountOutside(points, points.Reading, domain);
  if (outside == 0)
  {
    return;
  }
  const std::size_t count = points.Numbers.size();
  std::string       message = std::to_string(outside) + " of the " + std::to_string(count) + " points of " +
                        Quote(points.File) + (outside == 1 ? " lies" : " lie") + " outside " + domain.Name;
  const auto suggest = [&](PointReading other, const std::string & name, const std::string & cure) {
    if (const std::size_t left = other == points.Reading ? outside : CountOutside(points, other, domain);
        10 * left < outside)
    {
      message +=
        "; as " + name + ", " + std::to_string(count - left) + " would lie inside, so " + cure + " if they are";
    }
  };
  if (points.Reading == PointReading::Index)
  {
    suggest(PointReading::Lps, "physical points", R"(start the file with "point")");
    suggest(PointReading::Ras, "points in RAS", R"(start the file with "point" and )" + points.CureForRas);
  }
  else
  {
    suggest(PointReading::Lps, "points in LPS", points.IsMesh ? "drop SPACE=RAS or -space ras" : "drop -space ras");
    suggest(PointReading::Ras, "points in RAS", points.CureForRas);
    if (!domain.Enter)
    {
      suggest(PointReading::Index,
              "indices",
              points.IsMesh ? "make physical points of them" : R"(start the file with "index")");
    }
  }
  Warn(message);
}
} // namespace itk::ocl::io
