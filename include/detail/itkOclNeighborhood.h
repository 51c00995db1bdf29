// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclNeighborhood_h
#define itkOclNeighborhood_h

#include "itkOclVolume.h"

#include <algorithm>
#include <vector>

namespace itk::ocl
{
/** The pixels round a centre that an operation reads. */
struct Window
{
  Extent radius{};

  /** For each pixel of the box, x first. Empty if all are in. */
  std::vector<bool> isIn{};
};

/** Of an itk::Size. */
template <typename TSize>
Extent
RadiusOf(const TSize & size)
{
  Extent radius{};
  std::copy_n(size.begin(), std::min(TSize::Dimension, MaximumDimension), radius.begin());
  return radius;
}

/** Of an itk::Neighborhood, such as a structuring element. */
template <typename TNeighborhood>
Window
WindowOf(const TNeighborhood & neighborhood)
{
  return { RadiusOf(neighborhood.GetRadius()), std::vector<bool>(neighborhood.Begin(), neighborhood.End()) };
}

inline std::int64_t
CountPixels(const Window & window)
{
  return window.isIn.empty() ? Region().Padded(window.radius).PixelCount()
                             : std::count(window.isIn.begin(), window.isIn.end(), true);
}

inline bool
IsBox(const Window & window)
{
  return CountPixels(window) == CountPixels({ window.radius });
}
} // namespace itk::ocl

#endif
