// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/IntensityRange.h"

#include "detail/itkOclGatherOps.h"
#include "detail/itkOclStatisticsOps.h"

#include <algorithm>

namespace itk::ocl::dense
{
namespace
{
constexpr double SampleCount = 16384;
constexpr double OutlierShare = 0.002;

/** Air in Hounsfield units, with room for noise. */
constexpr float LeastAir = -1100;
constexpr float MostAir = -900;

/** The middle of the densest third. */
double
FindMode(std::vector<float> values)
{
  std::sort(values.begin(), values.end());
  const std::size_t span = values.size() / 3;
  std::size_t       best = 0;
  for (std::size_t first = 0; first + span < values.size(); ++first)
  {
    best = values[first + span] - values[first] < values[best + span] - values[best] ? first : best;
  }
  return values[best + span / 2];
}

IntensityRange
DescribeSamples(std::vector<float> values, const std::vector<float> & border)
{
  if (values.empty())
  {
    return {};
  }
  IntensityRange range{ FindQuantile(values, OutlierShare), FindQuantile(values, 1 - OutlierShare) };
  range.background = border.empty() ? range.low : FindMode(border);

  // A CT is often cropped to the body, or padded with a value that is no tissue's. Its air is a peak with little
  // beyond.
  const auto count = [&](float least, float most) {
    return std::count_if(values.begin(), values.end(), [=](float value) { return value >= least && value < most; });
  };
  const auto air = count(LeastAir, MostAir);
  if (air > static_cast<std::ptrdiff_t>(values.size() / 100) && air > 10 * count(LeastAir - 300, LeastAir) &&
      range.high > MostAir + 400)
  {
    const bool bordersOnAir = range.background >= LeastAir && range.background < MostAir;
    range.background = bordersOnAir ? range.background : -1000;
    range.floor = range.low = std::max(range.low, -1024.0);
  }
  return range;
}

/** Beside far greater values outside the mask, such as a skull's or a mark for missing data, its inside seems flat. */
void
NarrowToMask(IntensityRange & range, std::vector<float> inside)
{
  constexpr std::size_t leastSamples = 32;
  constexpr double      leastShareOfRange = 0.2;
  if (inside.size() < leastSamples)
  {
    return;
  }
  const double low = std::max(FindQuantile(inside, OutlierShare), range.floor);
  const double high = FindQuantile(inside, 1 - OutlierShare);
  if (high > low && high - low < leastShareOfRange * (range.high - range.low))
  {
    range.low = low;
    range.high = high;
  }
}
} // namespace

double
FindQuantile(std::vector<float> & values, double share)
{
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

std::vector<IntensityRange>
FindIntensityRanges(const Workbench & bench, const StoredVolume & image, const StoredVolume & mask)
{
  const auto mostPerAxis = std::lround(std::pow(SampleCount, 1.0 / image.dimension));
  Lattice    lattice;
  Region     picks;
  for (unsigned int axis = 0; axis < image.dimension; ++axis)
  {
    lattice.step[axis] = DivideUp(image.region.size[axis], mostPerAxis);
    picks.size[axis] = DivideUp(image.region.size[axis], lattice.step[axis]);
  }
  const auto pickFrom = [&](const StoredVolume & volume) {
    const StoredVolume picked = bench.Store(picks, volume.components);
    RunPass(bench.GetJob(), GatherPass(picked, lattice), volume, picked);
    return bench.Read(picked);
  };
  const std::vector<float> samples = pickFrom(image);
  const std::vector<float> maskSamples = mask.Exists() ? pickFrom(mask) : std::vector<float>(picks.PixelCount());

  const auto liesOnBorder = [&](std::int64_t number) {
    for (unsigned int axis = 0; axis < image.dimension; number /= picks.size[axis++])
    {
      // The two faces of a thin slab are no border.
      if (picks.size[axis] > 8 && number % picks.size[axis] % (picks.size[axis] - 1) == 0)
      {
        return true;
      }
    }
    return false;
  };
  std::vector<IntensityRange> ranges;
  for (unsigned int component = 0; component < image.components; ++component)
  {
    std::vector<float> values;
    std::vector<float> border;
    std::vector<float> inside;
    for (std::int64_t number = 0; number < picks.PixelCount(); ++number)
    {
      if (const float value = samples[number * image.components + component]; std::isfinite(value))
      {
        values.push_back(value);
        if (liesOnBorder(number))
        {
          border.push_back(value);
        }
        if (maskSamples[number] > 0)
        {
          inside.push_back(value);
        }
      }
    }
    ranges.push_back(DescribeSamples(std::move(values), border));
    NarrowToMask(ranges.back(), std::move(inside));
  }

  // The subject may be so small that it is all outliers.
  if (std::all_of(ranges.begin(), ranges.end(), [](const IntensityRange & range) { return range.low == range.high; }))
  {
    const PixelStatistics all = FindExtrema(bench.GetJob(), ToSource(bench.GetJob(), image));
    for (IntensityRange & range : ranges)
    {
      range.low = ValueAs<double>(all.minimum);
      range.high = ValueAs<double>(all.maximum);
    }
  }
  return ranges;
}
} // namespace itk::ocl::dense
