// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/LabelDetector.h"

#include "io/ElastixImages.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::io
{
namespace
{
constexpr std::size_t SampledValuesPerAxis = 1 << 20;

/** The distinct values on either side of the steps, in order. */
std::vector<double>
LevelsOf(const std::vector<std::pair<double, double>> & steps)
{
  std::vector<double> levels;
  for (const auto & [from, to] : steps)
  {
    levels.insert(levels.end(), { from, to });
  }
  std::sort(levels.begin(), levels.end());
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  return levels;
}
} // namespace

void
LabelDetector::Add(const AnyImage & image)
{
  const PixelFormat & format = image.GetPixelFormat();
  const AnyGrid &     grid = image.GetGrid();
  m_IsRuledOut = m_IsRuledOut || IsColour(format);

  std::size_t stride = 1;
  for (std::size_t axis = 0; axis < std::min(grid.size(), m_StepsOfAxes.size()); stride *= grid[axis++].Size)
  {
    std::vector<double> line(std::min(grid[axis].Size, SampledValuesPerAxis));
    const std::size_t   lines = image.GetNumberOfPixels() / grid[axis].Size;
    const std::size_t   gap = (lines * line.size() - 1) / SampledValuesPerAxis + 1;
    // A varying offset, so that the lines do not all lie in one plane.
    for (std::size_t i = 0, number = 0; number < lines && !m_IsRuledOut; ++i, number = i * gap + i * i % gap)
    {
      const std::size_t first = number % stride + number / stride * stride * grid[axis].Size;
      ConvertValues(image.GetBuffer() + first * BytesPerPixel(format),
                    { format.Type, stride * format.Components },
                    line.data(),
                    { ScalarType::Float64 },
                    line.size());
      AddLine(line, m_StepsOfAxes[axis]);
    }
  }
}

void
LabelDetector::AddLine(const std::vector<double> & line, Steps & steps)
{
  constexpr std::size_t enoughSteps = 1 << 16;
  for (std::size_t i = 2; i + 1 < line.size() && !m_IsRuledOut && steps.BetweenFlats.size() < enoughSteps; ++i)
  {
    if (line[i] != line[i - 1])
    {
      m_IsRuledOut = line[i] != std::trunc(line[i]) || line[i - 1] != std::trunc(line[i - 1]);
      ++steps.Count;
      steps.GreatestMagnitude = std::max(steps.GreatestMagnitude, std::abs(line[i]));
      if (line[i - 2] == line[i - 1] && line[i] == line[i + 1])
      {
        steps.BetweenFlats.emplace_back(std::minmax(line[i - 1], line[i]));
      }
    }
  }
}

bool
LabelDetector::FindsLabels() const
{
  const auto showsLabels = [](const Steps & steps) {
    constexpr std::size_t fewLevels = 16;
    constexpr std::size_t someLevels = 64;
    const auto &          flat = steps.BetweenFlats;
    if (flat.size() < 4 || 4 * flat.size() < steps.Count)
    {
      return false;
    }
    // Tissue classes are speckled, but no grey image has so small a range.
    if (steps.GreatestMagnitude < fewLevels)
    {
      return true;
    }
    const std::vector<double> levels = LevelsOf(flat);
    const std::size_t         jumps = std::count_if(flat.begin(), flat.end(), [&](const auto & step) {
      return *std::upper_bound(levels.begin(), levels.end(), step.first) != step.second;
    });
    // Nested regions are numbered in order, like grey levels, but they are fewer and none is as thin as a pixel.
    return 4 * jumps >= flat.size() || (levels.size() <= fewLevels && 2 * flat.size() >= steps.Count) ||
           (levels.size() <= someLevels && 10 * flat.size() >= 9 * steps.Count);
  };
  return !m_IsRuledOut && std::any_of(m_StepsOfAxes.begin(), m_StepsOfAxes.end(), showsLabels);
}

bool
LooksLikeLabels(const AnyImage & image)
{
  LabelDetector detector;
  detector.Add(image);
  return detector.FindsLabels();
}

std::string
DescribeMixedLabels(const std::string & imageName)
{
  return imageName + " looks like labels, and interpolation puts false values at their borders";
}
} // namespace itk::ocl::io
