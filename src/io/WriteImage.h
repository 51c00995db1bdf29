// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_WriteImage_h
#define src_io_WriteImage_h

#include "io/Box.h"
#include "io/OutputFolder.h"

#include <functional>

namespace itk::ocl::io
{
/** As an extension, it asks for a folder of DICOM slices. */
constexpr const char * DicomSeriesFormat = "dcm/";

/** Calls write(temporary file), and gives the final name in any error: a std::system_error if the disk is at fault. */
void
WriteInFolder(const OutputFolder &                                       folder,
              const std::filesystem::path &                              name,
              const std::function<void(const std::filesystem::path &)> & write);

/** Throws unless the folder can be written and the file's format holds such an image exactly (JPEG: approximately).
 *
 * Call it before the work, to fail early. WriteImage checks the same. It leaves nothing behind.
 */
void
RequireWritable(const std::filesystem::path & path, const AnyGrid & grid, const PixelFormat & format);

/** For labels and masks. */
void
RequireLosslessFormat(const std::filesystem::path & path);

/** Adds an image to the files that `folder` will commit. The extension of `name` chooses the format.
 *
 * A name that is empty or ends in /, that of an existing folder, or one that ends in .dcm for an image that one such
 * file cannot hold, gets a DICOM series. Warns once when the format loses part of the geometry.
 */
void
WriteImage(const AnyImage &              image,
           OutputFolder &                folder,
           const std::filesystem::path & name,
           bool                          compress = false,
           const ImageSources &          sources = {});

/** The same, after RequireWritable() has passed for such an image and extension. */
void
WriteCheckedImage(const AnyImage &              image,
                  OutputFolder &                folder,
                  const std::filesystem::path & name,
                  bool                          compress,
                  const ImageSources &          sources = {});

/** Writes one image, completely or not at all. Makes its folder if need be, and never replaces one of `inputs`. */
void
WriteImage(const AnyImage &              image,
           const std::filesystem::path & path,
           const PathList &              inputs,
           const ImageSources &          sources = {});

/** Whether PieceWriter works for such an image in the file's format. It leaves nothing behind. */
bool
CanWriteInPieces(const std::filesystem::path & path, const AnyGrid & grid, const PixelFormat & format);

/** WriteImage for an image that is never in memory as a whole. */
class PieceWriter
{
public:
  /** It is told each piece's share of the file. */
  using Progress = std::function<void(double)>;

  PieceWriter(const std::filesystem::path & path, AnyGrid grid, PathList inputs);

  /** The boxes must cover the image, and not overlap. */
  void
  Write(const AnyImage & pixels, const Box & box);

  /** Reads the file back piece by piece, and returns its grid. Throws unless it holds what was written. */
  AnyGrid
  ReadBack(const Progress & progress) const;

  /** Reads the file back, and moves it into place. */
  void
  Commit(const Progress & progress);

private:
  OutputFolder                             m_Folder;
  std::filesystem::path                    m_Name;
  AnyGrid                                  m_Grid;
  PathList                                 m_Inputs;
  std::vector<std::pair<Box, std::size_t>> m_Checksums;
};
} // namespace itk::ocl::io

#endif
