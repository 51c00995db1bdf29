// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_nifti_NiftiPixels_h
#define src_io_formats_nifti_NiftiPixels_h

#include "io/Box.h"
#include "io/formats/GzipReader.h"
#include "io/formats/GzipWriter.h"
#include "io/formats/PixelSource.h"
#include "io/formats/nifti/NiftiHeader.h"

namespace itk::ocl::io
{
/** The format that ReadNiftiPixels() delivers. As in ITK, integers with a slope or an intercept become float. */
PixelFormat
ReadNiftiFormat(const nifti_image & header);

/** Interleaves the components, and changes no value but by the header's slope and intercept. */
void
ReadNiftiPixels(const nifti_image & header, GzipReader & file, const Box & box, std::byte * pixels);

/** A header with the size, the type and the intent. */
NiftiHeader
MakeNiftiHeader(const AnyGrid & grid, const PixelFormat & format);

void
WriteNiftiPixels(const nifti_image & header, GzipWriter & file, const PixelSource & pixels);
} // namespace itk::ocl::io

#endif
