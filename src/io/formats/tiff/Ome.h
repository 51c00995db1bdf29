// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_tiff_Ome_h
#define src_io_formats_tiff_Ome_h

#include "io/formats/tiff/TiffStack.h"

namespace itk::ocl::io
{
/** The planes that this file holds of the first OME series that has any, with a warning of what that leaves out.
 * Nothing, if the description is not OME-XML. */
std::optional<TiffStack>
ReadOmeStack(TiffFile & file, const TiffContents & contents);

/** For pages of that size and format. Throws if OME has no such type. */
std::string
MakeOmeDescription(const TiffStack & stack, std::size_t width, std::size_t height, const PixelFormat & format);
} // namespace itk::ocl::io

#endif
