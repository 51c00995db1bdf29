// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_tiff_ImageJ_h
#define src_io_formats_tiff_ImageJ_h

#include "io/formats/tiff/Fields.h"
#include "io/formats/tiff/TiffStack.h"

// ImageJ's description is lines of key=value. It says which pages are channels, slices and frames, and their spacing.
namespace itk::ocl::io
{
/** Nothing, if the description is not ImageJ's. */
std::optional<TiffStack>
ReadImageJStack(TiffFile & file, const TiffContents & contents);

/** Sets the spacing and the origin of a stack that has its axes. */
void
ReadImageJCalibration(const Fields & fields, TiffStack & stack);

/** For a file whose resolution tags are in centimetres. */
std::string
MakeImageJDescription(const TiffStack & stack);
} // namespace itk::ocl::io

#endif
