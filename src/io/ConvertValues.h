// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_ConvertValues_h
#define src_io_ConvertValues_h

#include "itkOclVolume.h"

namespace itk::ocl::io
{
/** How values lie in memory: `Stride` values apart. */
struct ValueLayout
{
  ScalarType  Type{};
  std::size_t Stride{ 1 };
};

/** Conversion to an integer type rounds or truncates, clamps, and turns NaN into 0. Integers never pass through
 * floating point. */
void
ConvertValues(const void * source,
              ValueLayout  from,
              void *       target,
              ValueLayout  to,
              std::size_t  count,
              bool         truncates = false);
} // namespace itk::ocl::io

#endif
