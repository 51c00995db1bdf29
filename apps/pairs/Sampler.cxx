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
template <typename TValue>
double
ReadValue(const std::byte * values, std::size_t number)
{
  return static_cast<double>(reinterpret_cast<const TValue *>(values)[number]);
}
} // namespace

Sampler::Sampler(io::AnyImage image, unsigned int dimension)
  : m_Image(std::move(image))
  , m_Dimension(dimension)
  , m_Grid(DescribeImage(m_Image, dimension).grid)
  , m_Read(std::visit([](auto zero) { return &ReadValue<decltype(zero)>; }, InfoOf(m_Image.GetPixelFormat().Type).zero))
{}

bool
Sampler::Contains(const Coordinates & point) const
{
  const Coordinates index = m_Grid.pointToIndex(point);
  return std::equal(
    index.begin(), index.begin() + m_Dimension, m_Grid.region.size.begin(), [](double place, std::int64_t size) {
      return place >= -0.5 && place < static_cast<double>(size) - 0.5;
    });
}

Coordinates
Sampler::Interpolate(const Coordinates & point) const
{
  const Coordinates          index = m_Grid.pointToIndex(point);
  const std::size_t          components = m_Image.GetPixelFormat().Components;
  std::array<std::size_t, 8> numbers{};
  std::array<double, 8>      weights{ 1 };
  std::size_t                corners = 1;
  std::size_t                stride = components;
  for (unsigned int axis = 0; axis < m_Dimension; ++axis, corners *= 2)
  {
    const auto   size = static_cast<std::size_t>(m_Grid.region.size[axis]);
    const double place = index[axis] > 0 ? std::min(index[axis], static_cast<double>(size - 1)) : 0;
    const auto   first = static_cast<std::size_t>(place);
    const double fraction = place - static_cast<double>(first);
    for (std::size_t corner = 0; corner < corners; ++corner)
    {
      numbers[corner] += first * stride;
      numbers[corners + corner] = numbers[corner] + (first + 1 < size ? stride : 0);
      weights[corners + corner] = weights[corner] * fraction;
      weights[corner] *= 1 - fraction;
    }
    stride *= size;
  }
  Coordinates values{};
  for (std::size_t component = 0; component < std::min(components, values.size()); ++component)
  {
    for (std::size_t corner = 0; corner < corners; ++corner)
    {
      values[component] += weights[corner] * m_Read(m_Image.GetBuffer(), numbers[corner] + component);
    }
  }
  return values;
}
} // namespace itk::ocl::apps
