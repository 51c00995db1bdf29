// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclPyramidOps_h
#define itkOclPyramidOps_h

#include "detail/itkOclRecursiveOps.h"
#include "detail/itkOclResampleOps.h"

#include <optional>

/** \file
 * One level of a pyramid: smoothing and reduction together, so that little is computed only to be dropped. */

namespace itk::ocl
{
/** How a level samples its smoothed source. */
struct Reduction
{
  Extent factors{ 1, 1, 1, 1 };

  /** Set: picks pixels as ShrinkImageFilter does, from index * factor + offset. */
  std::optional<Extent> shrinkOffset;

  /** Otherwise: interpolates linearly through this mapping, at the centre of each factor-sized cell. */
  Mapping mapping;
};

/** A pyramid's usual sigma, in pixels. Whether an axis that is not shrunken is smoothed depends on the pyramid. */
constexpr double
PyramidSigma(std::int64_t factor, bool smoothsUnshrunken = true)
{
  return factor == 1 && !smoothsUnshrunken ? 0 : static_cast<double>(factor) / 2;
}

/** The stock pyramids' variances, which are the squares of those sigmas. */
OclImaging_EXPORT Coordinates
PyramidVariances(const Extent & factors, bool smoothsUnshrunken = true);

/** Smooths as DiscreteGaussianImageFilter does after a cast to the level's type, with the variances in pixels. */
OclImaging_EXPORT Passes
MakeDiscreteLevel(const Layout &      source,
                  const Layout &      level,
                  const Coordinates & variances,
                  double              maximumError,
                  const Reduction &   reduction);

/** Smooths as SmoothingRecursiveGaussianImageFilter does. */
OclImaging_EXPORT Passes
MakeRecursiveLevel(const Layout &    source,
                   const Layout &    level,
                   const Sigmas &    sigmas,
                   std::size_t       maximumLocalBytes,
                   const Reduction & reduction);
} // namespace itk::ocl

#endif
