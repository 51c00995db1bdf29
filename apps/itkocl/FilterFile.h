// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_FilterFile_h
#define apps_itkocl_FilterFile_h

#include "InputFile.h"
#include "Pieces.h"

#include "common/ImageFiles.h"

namespace itk::ocl::apps
{
/** A filter that can make any block of its output. */
struct FileFilter
{
  Grid        Output;
  PixelFormat Format;
  PieceNeeds  Needs; ///< Its bytes are those that Run takes besides its argument and its result.

  /** Given the pixels of piece.Input, returns those of piece.Output. */
  std::function<AnyImage(const AnyImage & input, const Piece & piece)> Run;
};

/** Reads, filters and writes: at once if that fits the memory, else piece by piece. Writes as WriteImage does. */
void
FilterFile(InputFile &                   input,
           const FileFilter &            filter,
           const std::filesystem::path & output,
           const PathList &              inputs,
           const HostMemory &            memory);
} // namespace itk::ocl::apps

#endif
