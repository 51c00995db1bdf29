// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_CreateImageIO_h
#define src_io_formats_CreateImageIO_h

#include "itkImageIOBase.h"

#include <filesystem>

namespace itk::ocl::io
{
/** The reader or writer of the file's format, or null. */
ImageIOBase::Pointer
CreateImageIO(const std::filesystem::path & file, IOFileModeEnum mode);
} // namespace itk::ocl::io

#endif
