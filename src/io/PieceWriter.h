// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_PieceWriter_h
#define src_io_PieceWriter_h

#include "io/Box.h"
#include "io/OutputFolder.h"
#include "io/RawFile.h"

namespace itk::ocl::io
{
/** Whether PieceWriter works for such an image in the file's format. It leaves nothing behind. */
bool
CanWriteInPieces(const std::filesystem::path & path, const AnyGrid & grid, const PixelFormat & format, bool compress);

/** \brief WriteImage for an image that is never in memory as a whole.
 *
 * The pieces of a NIfTI, NRRD or TIFF file are gathered in a raw file beside it, which is then converted. */
class PieceWriter
{
public:
  /** It is told each step's share of finishing the file. */
  using Progress = std::function<void(double)>;

  /** The file is one of those that `folder` will commit, and must replace none of `inputs`. */
  PieceWriter(const OutputFolder & folder, std::filesystem::path name, AnyGrid grid, PathList inputs, bool compress);

  /** The boxes must cover the image, and not overlap. */
  void
  Write(const AnyImage & pixels, const Box & box);

  /** Completes the file, and throws unless it holds what was written. Returns the grid that it has kept. */
  AnyGrid
  Finish(const Progress & progress);

private:
  std::filesystem::path
  GetRawPath() const
  {
    return m_RawFolder->GetPath() / "pixels.raw";
  }

  const OutputFolder &                     m_Folder;
  std::filesystem::path                    m_Name;
  AnyGrid                                  m_Grid;
  PixelFormat                              m_Format;
  PathList                                 m_Inputs;
  bool                                     m_Compresses;
  std::optional<TemporaryFolder>           m_RawFolder;
  std::optional<RawFile>                   m_RawFile;
  std::vector<std::pair<Box, std::size_t>> m_Checksums;
};
} // namespace itk::ocl::io

#endif
