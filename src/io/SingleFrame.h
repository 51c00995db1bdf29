// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_SingleFrame_h
#define src_io_SingleFrame_h

#include "io/AnyImage.h"

#include <filesystem>

namespace itk::ocl::io
{
/** For work that takes the last axis as time, and would mistake the slices of an image of XxYxZx1 pixels for frames.
 * Throws if the file is such an image. `grid` is what was read from it, which for NIfTI lacks that axis, as in ITK.
 * `cure` is what to do if the slices are the frames. */
void
RefuseSingleFrame(const std::filesystem::path & file, const AnyGrid & grid, const std::string & cure);
} // namespace itk::ocl::io

#endif
