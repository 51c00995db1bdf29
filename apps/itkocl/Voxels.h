// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_Voxels_h
#define apps_itkocl_Voxels_h

#include "io/AnyImage.h"

#include "detail/itkOclGeometry.h"

#include <cmath>
#include <functional>
#include <optional>

namespace itk::ocl::apps
{
/** The voxels of a 2D or 3D grid, by their offsets in its buffer. */
class Voxels
{
public:
  explicit Voxels(const io::AnyGrid & axes);

  const Grid &
  GetGrid() const
  {
    return m_Grid;
  }

  std::size_t
  Count() const
  {
    return m_Grid.region.PixelCount();
  }

  /** The finest spacing. */
  double
  GetUnit() const
  {
    return m_Unit;
  }

  Extent
  IndexOf(std::size_t offset) const;

  Coordinates
  PointOf(std::size_t offset) const;

  /** Nothing for a point outside the grid. */
  std::optional<std::size_t>
  FindNearest(const Coordinates & point) const;

private:
  Grid   m_Grid;
  double m_Unit{ HUGE_VAL };
};

/** Of an image of float. */
inline float *
ValuesOf(io::AnyImage & image)
{
  return reinterpret_cast<float *>(image.GetBuffer());
}

inline const float *
ValuesOf(const io::AnyImage & image)
{
  return reinterpret_cast<const float *>(image.GetBuffer());
}

/** Calls `work` with each number below the count, on all cores. */
void
ForEachInParallel(std::size_t count, const std::function<void(std::size_t)> & work);
} // namespace itk::ocl::apps

#endif
