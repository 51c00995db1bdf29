// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_mapping_ItemLayout_h
#define OclImaging_mapping_ItemLayout_h

#include "blocks/Launching.h"
#include "detail/itkOclGeometry.h"

namespace itk::ocl
{
/** How the items of a mapped kernel cover the output. Each makes a run of pixels along one axis. */
struct ItemLayout
{
  /** Each item makes one pixel. */
  static ItemLayout
  ByPixel(unsigned int dimension);

  /** Runs along the last axis, on which a B-spline's sums over the other axes can be kept. */
  static ItemLayout
  AcrossPlanes(unsigned int dimension);

  /** Keeps the reads of neighbouring items close together, given the map from the output's indices to the input's. */
  static ItemLayout
  Following(const Job & job, const Layout & output, const Affine & toInput, bool canTranspose);

  void
  Launch(Kernel & kernel, const Extent & size) const;

  unsigned int runAxis{};
  std::int64_t runLength{ 1 };
  /** A group is this wide along x, and spends its other items along y or z. */
  std::int64_t groupWidth{ 32 };
  unsigned int groupAxis{ 1 };
  /** If it is not 0, a group has at most so many items, each in another line, and writes through local memory. */
  std::int64_t transposedItems{};
  /** Of any other group. */
  std::int64_t mostItems{ UsualBoxGroup };
};
} // namespace itk::ocl

#endif
