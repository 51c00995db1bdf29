// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_mapping_Bounds_h
#define OclImaging_mapping_Bounds_h

#include "detail/itkOclGeometry.h"

#include <cmath>
#include <functional>
#include <vector>

namespace itk::ocl
{
/** A range of values along each axis. It starts empty, and passes over NaN. */
struct Bounds
{
  Coordinates low{ HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL };
  Coordinates high{ -HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL };

  /** Of the pixels' indices. */
  static Bounds
  Of(const Region & region);

  void
  Include(const Coordinates & point);

  void
  Include(const Bounds & other);

  /** Of the mapped points. */
  Bounds
  Through(const Affine & map) const;

  /** Of the sums of one point of each. */
  Bounds
  Plus(const Bounds & other) const;

  /** The pixels of the image within a halo of the nearest ones to these positions. */
  Region
  PixelsOf(const Region & image, std::int64_t halo) const;
};

/** Bounds on values that are costly to look at, for any part of their region. Large parts are answered from cells,
 * which are measured once, so their bounds may be wider than need be. */
class CachedBounds
{
public:
  /** Many threads may measure at once. */
  CachedBounds(const Region & whole, std::function<Bounds(const Region &)> measure);

  Bounds
  Over(const Region & part);

private:
  Region                                m_Whole;
  std::function<Bounds(const Region &)> m_Measure;
  std::int64_t                          m_CellSide{ 1 };
  Layout                                m_CellGrid;
  std::vector<Bounds>                   m_Cells;
};

/** The first pixel of one of the region's lines along x, which are numbered in the order of a buffer. */
Extent
StartOfLine(const Region & region, std::int64_t line);

inline std::int64_t
CountLines(const Region & region)
{
  return region.size[1] * region.size[2] * region.size[3];
}
} // namespace itk::ocl

#endif
