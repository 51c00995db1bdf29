// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_tiff_TiffWriter_h
#define src_io_formats_tiff_TiffWriter_h

#include "io/AnyImage.h"
#include "io/formats/PixelSource.h"

#include <filesystem>

namespace itk::ocl::io
{
/** Describes the axes and the spacing as ImageJ does, or as OME does if the name ends in .ome.tif. */
void
WriteTiff(const std::filesystem::path & path,
          const AnyGrid &               grid,
          const PixelFormat &           format,
          const PixelSource &           pixels,
          bool                          compress);
} // namespace itk::ocl::io

#endif
