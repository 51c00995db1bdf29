// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Outliers.h"

#include "detail/itkOclConvolveOps.h"
#include "registration/Intensities.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

namespace itk::ocl::reg
{
namespace
{
/** An outlier lies so many times the bulk's width beyond it. Registrations start to fail at about three times that. */
constexpr double Gap = 4;
/** Where the bulk shows little, the bright pixels may be the subject, as beads are. Then only single pixels count, and
 * only from this far. No optics make a spot that sharp. */
constexpr double GapInSparseImage = 16;
/** The bulk shows little unless so many of its pixels stand out for each outlier. */
constexpr double DetailPerOutlier = 2;
/** Noise makes less than this share of the pixels stand out. */
constexpr double DetailOfNoise = 0.001;
/** At each end, at most this share of the pixels lies outside the bulk. */
constexpr double LargestShare = 0.02;
constexpr int    Bins = 256;

constexpr ValueRange AnyValue{ -HUGE_VAL, HUGE_VAL };

ValueRange
Widen(const ValueRange & range, double widths)
{
  const double margin = widths * (range.most - range.least);
  return { range.least - margin, range.most + margin };
}

bool
Holds(const ValueRange & outer, const ValueRange & inner)
{
  return outer.least <= inner.least && outer.most >= inner.most;
}

/** The other values become NaN. */
Intensities
Within(const Intensities & values, const ValueRange & range)
{
  return values.After({ LimitToNeighbours(values.GetLayout(), range, NoValue, NAN) });
}

std::uint64_t
CountOutside(const Intensities & values, const ValueRange & range)
{
  const std::vector<std::uint64_t> counts = values.Count({ range.least, std::nextafter(range.most, HUGE_VAL) });
  return counts.front() + counts.back();
}

/** Conservative smoothing, which removes single pixels but no pair. What lies outside the range is left out. */
Intensities
WithoutSinglePixels(const Intensities & values, const ValueRange & range)
{
  return values.After({ LimitToNeighbours(values.GetLayout(), NoValue, range, NAN) });
}

struct Histogram
{
  /** What lies beyond the range counts in the first or the last bin. */
  Histogram(const Intensities & values, const ValueRange & span)
    : range(span)
  {
    std::vector<double> edges;
    for (int bin = 1; bin < Bins; ++bin)
    {
      edges.push_back(this->EdgeOf(bin));
    }
    counts = values.Count(edges);
    std::partial_sum(counts.begin(), counts.end(), std::back_inserter(totals));
  }

  double
  EdgeOf(double bin) const
  {
    return range.least + range.GetWidth() * bin / Bins;
  }

  int
  BinAt(double share) const
  {
    const double rank = share * static_cast<double>(totals.back());
    return static_cast<int>(std::lower_bound(totals.begin(), totals.end(), rank) - totals.begin());
  }

  /** It lies within that of all but the largest share at each end. */
  ValueRange
  GetCommonRange() const
  {
    const double least = this->EdgeOf(this->BinAt(LargestShare) + 1);
    return { least, std::max(least, this->EdgeOf(this->BinAt(1 - LargestShare))) };
  }

  ValueRange                 range;
  std::vector<std::uint64_t> counts;
  std::vector<std::uint64_t> totals;
};

struct Bulk
{
  ValueRange range;
  double     median{};
};

/** Narrows the range until no gap parts a few values from the rest. That leaves out clusters and lines of outliers. */
Bulk
FindBulk(const Intensities & values, ValueRange range)
{
  while (range.least < range.most)
  {
    const Histogram histogram(WithoutSinglePixels(values, range), range);
    int             first = histogram.BinAt(LargestShare);
    int             last = histogram.BinAt(1 - LargestShare);
    for (int width = 0; width != last + 1 - first;)
    {
      width = last + 1 - first;
      for (int bin = 0; bin < Bins; ++bin)
      {
        if (histogram.counts[bin] > 0 && bin >= first - Gap * width && bin <= last + Gap * width)
        {
          first = std::min(first, bin);
          last = std::max(last, bin);
        }
      }
    }
    const ValueRange narrower =
      first == 0 && last + 1 == Bins
        ? range
        : WithoutSinglePixels(values, { histogram.EdgeOf(first), histogram.EdgeOf(last + 1) }).FindRange();
    if (Holds(narrower, range))
    {
      return { range, histogram.EdgeOf(histogram.BinAt(0.5) + 0.5) };
    }
    range = narrower;
  }
  return { range, range.least };
}

/** Local means, which have little noise. Those near an outlier are NaN, so that a bead's own flanks do not count. */
Intensities
Average(const Intensities & values, const ValueRange & bulk)
{
  const Layout            layout = values.GetLayout();
  std::vector<AxisKernel> box;
  for (unsigned int axis = 0; axis < layout.dimension; ++axis)
  {
    // The outer weights only carry the NaN one pixel further.
    box.push_back({ axis, { 1e-6, 0.2, 0.2, 0.2, 0.2, 0.2, 1e-6 }, -3 });
  }
  return Within(values, Widen(bulk, Gap)).After(Convolve(layout, layout, box));
}

/** The local means that differ clearly from the median, less the few that noise may make. */
double
CountDetail(const Intensities & values, const Bulk & bulk)
{
  const double        margin = bulk.range.GetWidth() / 4;
  const std::uint64_t count = CountOutside(Average(values, bulk.range), { bulk.median - margin, bulk.median + margin });
  return static_cast<double>(count) - DetailOfNoise * static_cast<double>(values.GetLayout().ScalarCount());
}

/** Whether some local means lie far from the common ones, as those of beads do and those of noise do not. */
bool
HasSparseDetail(const Intensities & values, const ValueRange & bulk)
{
  const Intensities means = Average(values, bulk);
  const ValueRange  range = means.FindRange();
  return range.GetWidth() > 1e-3 * bulk.GetWidth() && range.least < range.most &&
         !Holds(Widen(Histogram(means, range).GetCommonRange(), Gap), range);
}

std::optional<OptionError>
ReplaceOutliers(ImageCache &              cache,
                const RegistrationImage & image,
                const Intensities &       values,
                const std::string &       name)
{
  const ValueRange range = values.FindRange();
  const ValueRange ofPairs = WithoutSinglePixels(values, AnyValue).FindRange();
  const auto       countBeyond = [&](const ValueRange & inner, double widths) {
    const ValueRange limits = Widen(inner, widths);
    return inner.least < inner.most && !Holds(limits, range) ? CountOutside(values, limits) : 0;
  };

  Bulk          bulk = FindBulk(values, ofPairs);
  double        gap = Gap;
  std::uint64_t count = countBeyond(bulk.range, gap);
  const double  detail = count > 0 ? CountDetail(values, bulk) : 0;
  if (detail <= DetailPerOutlier * static_cast<double>(count))
  {
    bulk.range = ofPairs;
    gap = GapInSparseImage;
    count = countBeyond(bulk.range, gap);
    // If all else is noise, even the single pixels are the subject.
    if (count == 0 || (detail <= 0 && !HasSparseDetail(values, ofPairs)))
    {
      return {};
    }
  }
  const ValueRange limits = Widen(bulk.range, gap);
  cache.FirstPassesOf(image).push_back(LimitToNeighbours(image.GetLayout(), limits, limits, bulk.median));
  return OptionError(name + " has " + std::to_string(count) + " hot or cold pixel" + (count == 1 ? "" : "s") +
                       ": its values lie " + DescribeRange(bulk.range) + ", but with these outliers " +
                       DescribeRange(range) +
                       ". The registration reads their neighbours in their place, and the result image keeps them.",
                     { Option::ReplacesOutliers });
}

/** One value far beyond all others, which is not just in a few single pixels. It may be a true background or the
 * subject, so it stays. */
std::optional<OptionError>
DescribePadding(const Intensities & values, const Histogram & histogram, const std::string & name)
{
  constexpr int nearEnd = Bins / 12;
  if (histogram.totals[nearEnd] != histogram.totals[Bins - 1 - nearEnd] || histogram.totals[nearEnd] == 0 ||
      histogram.totals[nearEnd] == histogram.totals.back())
  {
    return {};
  }
  const double     middle = histogram.EdgeOf(Bins / 2.0);
  const ValueRange low = Within(values, { AnyValue.least, middle }).FindRange();
  const ValueRange high = Within(values, { middle, AnyValue.most }).FindRange();
  const auto & [padding, rest] = low.least == low.most ? std::pair(low, high) : std::pair(high, low);
  const std::uint64_t count = histogram.totals.back() - CountOutside(values, padding);
  const bool          isRare = static_cast<double>(count) < LargestShare * static_cast<double>(histogram.totals.back());
  if (padding.least != padding.most || rest.least >= rest.most ||
      (isRare && !Holds(WithoutSinglePixels(values, AnyValue).FindRange(), padding)))
  {
    return {};
  }
  return OptionError(name + " has " + std::to_string(count) + " pixels with the extreme value " +
                       ToText(padding.least) + ", while its other values lie " + DescribeRange(rest) +
                       ". These then share a few bins of a histogram, and hardly count in any metric. If that value is "
                       "padding or saturation, replace it, or leave it out with a mask.",
                     {});
}
} // namespace

std::optional<OptionError>
HandleOutliers(ImageCache &              cache,
               const RegistrationImage & image,
               const RegistrationImage * mask,
               const ValueRange &        range,
               const std::string &       name)
{
  if (range.least >= range.most)
  {
    return {};
  }
  const Intensities                values(cache, image, mask);
  const Histogram                  histogram(values, range);
  const std::optional<OptionError> replaced =
    Holds(Widen(histogram.GetCommonRange(), Gap), range) ? std::nullopt : ReplaceOutliers(cache, image, values, name);
  return replaced ? replaced : DescribePadding(values, histogram, name);
}
} // namespace itk::ocl::reg
