// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/Sampler.h"

#include "pairs/DescribeImage.h"

#include "detail/itkOclScalarTypes.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::apps
{
namespace
{
/** The third side of a 2D image is 1. */
template <typename TValue>
Coordinates
InterpolateValues(const io::AnyImage & image, const Extent & size, const Coordinates & index)
{
  const std::size_t           components = image.GetPixelFormat().Components;
  const auto *                first = reinterpret_cast<const TValue *>(image.GetBuffer());
  std::array<std::int64_t, 3> steps{};
  std::array<double, 3>       fractions{};
  auto                        stride = static_cast<std::int64_t>(components);
  for (unsigned int axis = 0; axis < steps.size(); stride *= size[axis++])
  {
    const double place = index[axis] > 0 ? std::min(index[axis], static_cast<double>(size[axis] - 1)) : 0;
    const auto   whole = static_cast<std::int64_t>(place);
    first += whole * stride;
    steps[axis] = whole + 1 < size[axis] ? stride : 0;
    fractions[axis] = place - static_cast<double>(whole);
  }
  const auto blend = [&](unsigned int axis, double low, double high) {
    return fractions[axis] == 0 ? low : (1 - fractions[axis]) * low + fractions[axis] * high;
  };
  const auto inLine = [&](const TValue * low) {
    return blend(0, static_cast<double>(*low), static_cast<double>(low[steps[0]]));
  };
  const auto inPlane = [&](const TValue * low) { return blend(1, inLine(low), inLine(low + steps[1])); };

  Coordinates values{};
  for (std::size_t component = 0; component < std::min(components, values.size()); ++component, ++first)
  {
    values[component] = blend(2, inPlane(first), inPlane(first + steps[2]));
  }
  return values;
}
} // namespace

Sampler::Sampler(io::AnyImage image, unsigned int dimension)
  : m_Image(std::move(image))
  , m_Dimension(dimension)
  , m_Grid(DescribeImage(m_Image, dimension).grid)
  , m_Interpolate(std::visit([](auto zero) { return &InterpolateValues<decltype(zero)>; },
                             InfoOf(m_Image.GetPixelFormat().Type).zero))
{}

bool
Sampler::Contains(const Coordinates & index) const
{
  return std::equal(
    index.begin(), index.begin() + m_Dimension, m_Grid.region.size.begin(), [](double place, std::int64_t size) {
      return place >= -0.5 && place < static_cast<double>(size) - 0.5;
    });
}
} // namespace itk::ocl::apps
