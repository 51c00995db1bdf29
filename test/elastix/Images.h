// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_elastix_Images_h
#define test_elastix_Images_h

#include "Support.h"

#include "io/AnyImage.h"

#include <functional>

namespace itk::ocl::elastix_test
{
using io::AnyImage;
using io::AnyGrid;
using Numbers = std::vector<double>;

/** One row of unit pixels at the origin. */
inline const AnyGrid FourPixels{ { 4, 1, 0, { 1, 0 } }, { 1, 1, 0, { 0, 1 } } };

/** Small, with unequal spacings and an origin near (100, -50, 30), and turned by `angle` about two axes. */
AnyGrid
ObliqueGrid(unsigned int dimension, double angle);

/** Seeded, and evenly spread over [-amplitude, amplitude]. */
Numbers
Noise(std::size_t count, double amplitude);

void
SaveImage(const fs::path & file, const AnyGrid & grid, const io::PixelFormat & format, const Numbers & values);

void
SaveNoise(const fs::path & file, const AnyGrid & grid, const io::PixelFormat & format, double amplitude);

/** With the components interleaved. */
Numbers
ValuesOf(const AnyImage & image);

Numbers
ValuesOf(const fs::path & file);

/** The larger of max - min and the greatest magnitude. */
double
RangeOf(const Numbers & values);

/** The same pixel format and grid, and values within the tolerance, except at the pixels that `isTie` excuses. */
::testing::AssertionResult
Match(const fs::path &                         actual,
      const fs::path &                         expected,
      double                                   tolerance,
      const std::function<bool(std::size_t)> & isTie = {});
} // namespace itk::ocl::elastix_test

#endif
