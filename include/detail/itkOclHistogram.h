// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclHistogram_h
#define itkOclHistogram_h

#include "detail/itkOclStatisticsOps.h"

#include "itkHistogram.h"

#include <algorithm>
#include <cmath>

/** \file
 * Fills ITK's histograms of one dimension. The device counts the values between edges, and the histogram itself says
 * which bin each such range belongs to. */

namespace itk::ocl
{
template <typename TMeasurement>
void
SetBins(Statistics::Histogram<TMeasurement> & histogram, SizeValueType count, double lower, double upper)
{
  using Bound = typename Statistics::Histogram<TMeasurement>::MeasurementVectorType;
  Bound lowerBound(1);
  Bound upperBound(1);
  lowerBound[0] = static_cast<TMeasurement>(lower);
  upperBound[0] = static_cast<TMeasurement>(upper);
  typename Statistics::Histogram<TMeasurement>::SizeType size(1);
  size[0] = count;
  histogram.SetMeasurementVectorSize(1);
  histogram.Initialize(size, lowerBound, upperBound);
}

/** From the least value that counts, to the first that is too great. All the values between two edges share a bin. */
template <typename TMeasurement>
std::vector<double>
EdgesOf(const Job & job, const Statistics::Histogram<TMeasurement> & histogram, double least)
{
  std::vector<double> starts(histogram.GetDimensionMins(0).begin(), histogram.GetDimensionMins(0).end());
  if (starts.empty() || !std::all_of(starts.begin(), starts.end(), [](double start) { return std::isfinite(start); }))
  {
    job.Refuse("the histogram has no bins, or bins that are not finite. Give it some, within the range of float.");
  }
  starts.front() = least;

  // Where several bins start at one value, that value may have another bin than the next one has.
  const auto following = [](double value) -> double {
    if constexpr (std::is_integral_v<TMeasurement>)
    {
      return value + 1;
    }
    else
    {
      return std::nextafter(static_cast<TMeasurement>(value), std::numeric_limits<TMeasurement>::infinity());
    }
  };
  const double        greatest = histogram.GetDimensionMaxs(0).back();
  std::vector<double> edges{ greatest, following(greatest) };
  for (std::size_t bin = 0; bin < starts.size() && starts[bin] < greatest; ++bin)
  {
    edges.push_back(bin > 0 && starts[bin] == starts[bin - 1] ? following(starts[bin]) : starts[bin]);
  }
  std::sort(edges.begin(), edges.end());
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

/** Adds values that have so many edges at or below them. */
template <typename TMeasurement>
void
AddToBin(const std::vector<double> &           edges,
         std::size_t                           rank,
         std::uint64_t                         count,
         Statistics::Histogram<TMeasurement> & histogram)
{
  if (count > 0 && rank > 0 && rank < edges.size())
  {
    typename Statistics::Histogram<TMeasurement>::MeasurementVectorType value(1);
    value[0] = static_cast<TMeasurement>(edges[rank - 1]);
    histogram.IncreaseFrequencyOfMeasurement(value, count);
  }
}

/** Counts the pixels from the least value up. The passes come first, and must keep the image's region. */
template <typename TMeasurement>
void
FillHistogram(Job &                                 job,
              const Source &                        source,
              const Passes &                        before,
              double                                least,
              Statistics::Histogram<TMeasurement> & histogram)
{
  const std::vector<double>        edges = EdgesOf(job, histogram, least);
  const std::vector<std::uint64_t> counts = ComputeHistogram(job, source, edges, before);
  for (std::size_t rank = 0; rank < counts.size(); ++rank)
  {
    AddToBin(edges, rank, counts[rank], histogram);
  }
}
} // namespace itk::ocl

#endif
