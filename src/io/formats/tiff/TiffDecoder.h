// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_tiff_TiffDecoder_h
#define src_io_formats_tiff_TiffDecoder_h

#include "io/formats/tiff/TiffPage.h"

#include "itkImageRegion.h"

namespace itk::ocl::io
{
/** Where a rectangle of a plane goes. Its pixels may have room for other channels between them. */
struct TiffTarget
{
  ImageRegion<2> Rectangle; ///< In the plane as its orientation turns it.
  std::byte *    Pixels{};
  std::size_t    PixelStride{}; ///< In bytes.
};

/** Decodes only the strips or tiles that the rectangle touches. `shift` is that of a TiffPlane. With `colours`, the
 * values are looked up in the palette. */
void
DecodeTiffPlane(TiffFile &                         file,
                const TiffPage &                   page,
                std::uint64_t                      shift,
                const std::optional<PixelFormat> & colours,
                const TiffTarget &                 target);
} // namespace itk::ocl::io

#endif
