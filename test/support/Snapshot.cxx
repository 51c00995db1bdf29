// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Snapshot.h"

#include "support/Scalars.h"

#include <cmath>

namespace test
{
namespace
{
bool
HaveOneGeometry(const ocl::Grid & ours, const ocl::Grid & stock)
{
  const auto isClose = [](double a, double b) { return std::abs(a - b) <= 1e-12 * std::max(1.0, std::abs(b)); };
  const auto areClose = [&](const ocl::Coordinates & a, const ocl::Coordinates & b) {
    return std::equal(a.begin(), a.end(), b.begin(), isClose);
  };
  const auto & matrix = ours.indexToPoint.matrix;
  return ours.region == stock.region && areClose(ours.indexToPoint.offset, stock.indexToPoint.offset) &&
         std::equal(matrix.begin(), matrix.end(), stock.indexToPoint.matrix.begin(), areClose);
}

std::string
Describe(const ocl::Grid & grid)
{
  using testing::PrintToString;
  return PrintToString(grid.region.index) + PrintToString(grid.region.size) + " at " +
         PrintToString(grid.indexToPoint.offset) + " along " + PrintToString(grid.indexToPoint.matrix);
}
} // namespace

Snapshot::Snapshot(const ocl::Grid & imageGrid, const ocl::Layout & imageLayout, const void * pixels)
  : grid(imageGrid)
  , layout(imageLayout)
{
  VisitScalars(layout.type, const_cast<void *>(pixels), [this](const auto * scalars) {
    values.assign(scalars, scalars + layout.ScalarCount());
  });
}

double
Snapshot::Range() const
{
  long double low = 0;
  long double high = 0;
  for (const long double value : values)
  {
    low = std::isfinite(value) ? std::min(low, value) : low;
    high = std::isfinite(value) ? std::max(high, value) : high;
  }
  return static_cast<double>(high - low);
}

long double
Snapshot::At(const ocl::Extent & index, unsigned int component) const
{
  std::int64_t offset = 0;
  for (unsigned int axis = ocl::MaximumDimension; axis-- > 0;)
  {
    offset = offset * layout.region.size[axis] + index[axis] - layout.region.index[axis];
  }
  return values.at(offset * layout.components + component);
}

testing::AssertionResult
Matches(const Snapshot & ours, const Snapshot & stock, const Tolerance & tolerance)
{
  if (!HaveOneGeometry(ours.grid, stock.grid))
  {
    return testing::AssertionFailure() << "the geometry is " << Describe(ours.grid) << ", not " << Describe(stock.grid);
  }
  const ocl::Region & region = ours.layout.region;
  if (ours.values.empty() || ours.layout.components != stock.layout.components || !stock.layout.region.Contains(region))
  {
    return testing::AssertionFailure() << "the buffer is " << ours.layout.Describe() << ", and the reference's "
                                       << stock.layout.Describe();
  }

  const double allowed = ocl::IsFloating(ours.layout.type)
                           ? tolerance.absolute
                           : std::max<double>(tolerance.absolute, tolerance.truncatingPasses);
  for (std::int64_t position = 0; position < region.PixelCount(); ++position)
  {
    const ocl::Extent index = region.IndexOf(position);
    for (unsigned int component = 0; component < ours.layout.components; ++component)
    {
      const long double value = ours.At(index, component);
      const long double expected = stock.At(index, component);
      const bool        agrees =
        value == expected || std::abs(value - expected) <= allowed || (std::isnan(value) && std::isnan(expected));
      if (!agrees && !(tolerance.isTie && tolerance.isTie(index)))
      {
        return testing::AssertionFailure()
               << "pixel " << testing::PrintToString(index) << " of " << ours.layout.Describe() << " is " << value
               << ", not " << expected << " within " << allowed;
      }
    }
  }
  return testing::AssertionSuccess();
}
} // namespace test
