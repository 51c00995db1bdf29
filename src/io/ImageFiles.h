// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_ImageFiles_h
#define src_io_ImageFiles_h

#include <filesystem>
#include <vector>

namespace itk::ocl::io
{
using PathList = std::vector<std::filesystem::path>;

/** The files that ReadImage(path) may use: a header and its data files, or a folder's. Some may not exist. */
PathList
FilesOfImage(const std::filesystem::path & path);
} // namespace itk::ocl::io

#endif
