// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_tiff_Tifffile_h
#define src_io_formats_tiff_Tifffile_h

#include "io/formats/tiff/TiffStack.h"

namespace itk::ocl::io
{
/** Python's tifffile describes an array by its shape, and perhaps its axes, in JSON. Nothing for other text. */
std::optional<TiffStack>
ReadTifffileStack(TiffFile & file, const TiffContents & contents);
} // namespace itk::ocl::io

#endif
