// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclStatisticsOps_h
#define itkOclStatisticsOps_h

#include "detail/itkOclExactSum.h"
#include "detail/itkOclGeometry.h"
#include "detail/itkOclScalarValue.h"
#include "itkOclPass.h"

/** \file
 * Reductions of a source's wanted pixels. They work at any size, and give the same bytes at any block size. */

namespace itk::ocl
{
/** Of all the scalars, whichever component they are. */
struct OclImaging_EXPORT PixelStatistics
{
  std::uint64_t count{};

  /** They pass over NaN. If there is nothing else, the minimum is above the maximum. */
  ScalarValue minimum{};
  ScalarValue maximum{};

  /** Of the finite scalars. */
  ExactSum sum{};
  ExactSum sumOfSquares{};
  bool     isAllFinite{ true };

  /** NaN unless all are finite. */
  double
  GetMean() const;

  /** Of a sample, as in ITK. */
  double
  GetVariance() const;

  /** Takes in other pixels of the same type. */
  void
  Merge(const PixelStatistics & other);
};

/** The passes come first, and must keep the image's region. */
OclImaging_EXPORT PixelStatistics
ComputeStatistics(Job & job, const Source & source, const Passes & before = {});

/** The same without the sums, which is much faster. */
OclImaging_EXPORT PixelStatistics
FindExtrema(Job & job, const Source & source, const Passes & before = {});

/** The greatest magnitude of a scalar that is not NaN. */
OclImaging_EXPORT double
FindLargestMagnitude(Job & job, const Volume & volume);

/** The edges must not decrease. Count k is of the scalars that have k edges at or below them, so the first count is of
 * those below all edges. NaN is not counted. The passes come first, and must keep the image's region. */
OclImaging_EXPORT std::vector<std::uint64_t>
ComputeHistogram(Job & job, const Source & source, const std::vector<double> & edges, const Passes & before = {});

enum class MomentOrder : std::uint8_t
{
  First = 1,
  Second
};

/** In units of pixel indices. A pixel that is not finite makes them NaN. */
struct Moments
{
  /** The sum of the pixels. If it is zero, there is no centre. */
  double      mass{};
  Coordinates centre{};
  /** About the centre, and divided by the mass. Zero unless the second order was asked for. */
  std::array<Coordinates, MaximumDimension> central{};
  /** The least region that holds the pixels which are not zero. It is empty if there are none. */
  Region bounds{ {}, {} };
};

/** Of a scalar image. The passes come first, and must keep the image's region. */
OclImaging_EXPORT Moments
ComputeMoments(Job & job, const Source & image, MomentOrder order = MomentOrder::First, const Passes & before = {});
} // namespace itk::ocl

#endif
