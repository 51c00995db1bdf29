// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_ImageFiles_h
#define src_io_ImageFiles_h

#include <filesystem>
#include <tuple>
#include <vector>

namespace itk::ocl::io
{
using PathList = std::vector<std::filesystem::path>;

/** The inputs from which an image was made. A DICOM series takes its patient and study from those that are DICOM. */
struct ImageSources
{
  std::filesystem::path Pixels;
  std::filesystem::path Grid; ///< The image in whose space the result lies, if there is one.

  auto
  Tie()
  {
    return std::tie(Pixels, Grid);
  }
};

/** The files that ReadImage(path) may use: a header and its data files, or a folder's. Some may not exist. */
PathList
FilesOfImage(const std::filesystem::path & path);

/** The existing files from which a header (.mhd, .nhdr, .hdr) takes its pixels. None for any other file. */
PathList
DataFilesOf(const std::filesystem::path & header);
} // namespace itk::ocl::io

#endif
