// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_tiff_TiffSamples_h
#define src_io_formats_tiff_TiffSamples_h

#include "io/AnyImage.h"

namespace itk::ocl::io
{
/** Widens `count` values of a decoded row, from the `first` on, that have fewer bits than their type: packed integers
 * of up to 31 bits, or floats of 16 or 24. Integers keep their value, and are not scaled to the type's range. */
void
WidenTiffSamples(const std::byte * row,
                 unsigned int      bits,
                 std::size_t       first,
                 std::size_t       count,
                 ScalarType        type,
                 std::byte *       values);
} // namespace itk::ocl::io

#endif
