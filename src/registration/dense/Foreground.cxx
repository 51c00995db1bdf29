// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Foreground.h"

#include "registration/Inputs.h"
#include "registration/dense/NothingToAlignError.h"

#include <algorithm>

namespace itk::ocl::dense
{
namespace
{
constexpr std::int64_t MostVoxels = 1 << 16;

/** Of the contrast of the subject's typical voxel. */
constexpr double LeastContrast = 0.2;
} // namespace

Foreground::Foreground(const Workbench & bench, const ImagePyramid & image, const std::vector<std::size_t> & channels)
  : m_Dimension(bench.GetDimension())
{
  const Level & level = *std::find_if(image.GetLevels().begin(), image.GetLevels().end(), [](const Level & candidate) {
    return candidate.grid.region.PixelCount() <= MostVoxels;
  });
  m_Grid = level.grid;
  const std::int64_t count = m_Grid.region.PixelCount();

  std::vector<float> contrast(count);
  if (level.mask.Exists())
  {
    contrast = bench.Read(level.mask);
  }
  for (const std::size_t channel : level.mask.Exists() ? std::vector<std::size_t>() : channels)
  {
    const IntensityRange &   range = image.GetRanges()[channel];
    const auto               background = static_cast<float>((range.background - range.low) / (range.high - range.low));
    const std::vector<float> values = bench.Read(level.channels[channel]);
    std::transform(values.begin(), values.end(), contrast.begin(), contrast.begin(), [=](float value, float sum) {
      return sum + std::abs(value - background);
    });
  }

  // Weighing each voxel by its contrast makes this independent of how much background there is.
  double sum = 0;
  double squares = 0;
  for (const double value : contrast)
  {
    sum += value;
    squares += value * value;
  }
  if (sum == 0)
  {
    throw NothingToAlignError(level.mask.Exists()
                                ? "The " + image.GetRole() + " mask is empty, or lies outside the " + image.GetRole() +
                                    " image. Give a mask that is not zero where the images should be compared."
                                : "The " + image.GetRole() +
                                    " image shows nothing but background. Check that it is the right file.");
  }
  double spread = 0;
  for (std::int64_t voxel = 0; voxel < count; ++voxel)
  {
    if (contrast[voxel] >= LeastContrast * squares / sum)
    {
      m_Voxels.push_back(voxel);
      const Coordinates point = m_Grid.indexToPoint(reg::IndexOfPixel(m_Grid.region.size, voxel));
      for (unsigned int axis = 0; axis < m_Dimension; ++axis)
      {
        const double apart = point[axis] - m_Centre[axis];
        m_Centre[axis] += apart / static_cast<double>(m_Voxels.size());
        spread += apart * (point[axis] - m_Centre[axis]);
      }
    }
  }
  m_Radius = std::max(std::sqrt(spread / static_cast<double>(m_Voxels.size())), level.unit);
}

std::vector<Coordinates>
Foreground::Sample(std::size_t count) const
{
  // Multiples of irrational numbers spread evenly. The last one picks the voxel, and the others a place in it.
  constexpr Coordinates    steps{ 0.7548776662466927, 0.5698402909980532, 0.4142135623730951, 0.6180339887498949 };
  Coordinates              places{ 0.5, 0.5, 0.5, 0.5 };
  std::vector<Coordinates> points(count);
  for (Coordinates & point : points)
  {
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      places[axis] += steps[axis] - (places[axis] + steps[axis] >= 1 ? 1 : 0);
    }
    const auto  number = static_cast<std::size_t>(places.back() * static_cast<double>(m_Voxels.size()));
    Coordinates index = reg::IndexOfPixel(m_Grid.region.size, m_Voxels[number]);
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      index[axis] += m_Grid.region.size[axis] > 1 ? places[axis] - 0.5 : 0;
    }
    point = m_Grid.indexToPoint(index);
  }
  return points;
}
} // namespace itk::ocl::dense
