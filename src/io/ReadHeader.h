// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_ReadHeader_h
#define src_io_ReadHeader_h

#include "io/AnyImage.h"

#include "itkImageIOBase.h"

#include <filesystem>

// The first step of reading an image, within an isolated call. Errors do not name the file.

namespace itk::ocl::io
{
/** The file's reader, once it has read the header, and what ITK gets wrong there is mended. */
ImageIOBase::Pointer
ReadHeader(const std::filesystem::path & path);

AnyGrid
ReadGrid(const ImageIOBase & io);

PixelFormat
ReadPixelFormat(const ImageIOBase & io);

/** Throws unless an image can lie on the grid. */
void
RequireUsable(const AnyGrid & grid);

/** The part of a reader's exception that helps. */
std::string
ReasonOf(const ExceptionObject & error);
} // namespace itk::ocl::io

#endif
