// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_pieces_FilterFile_h
#define apps_pieces_FilterFile_h

#include "pieces/InputFile.h"
#include "pieces/Pieces.h"

#include "io/OutputFolder.h"

namespace itk::ocl::apps
{
/** A filter that can make any block of its output. */
struct FileFilter
{
  io::AnyGrid     Output;
  io::PixelFormat Format;
  PieceNeeds      Needs; ///< Its bytes are those that Run takes besides its argument and its result.

  /** Given the pixels of piece.Input, returns those of piece.Output. */
  std::function<io::AnyImage(const io::AnyImage & input, const Piece & piece)> Run;

  /** The image in whose space the output lies. Empty if there is none. */
  std::filesystem::path GridSource;

  bool Compresses{}; ///< For a format in which that is a choice.
};

/** Whether the job needs no pieces. `input` is null for a filter that has none, here and below. */
bool
FitsAtOnce(const InputFile * input, const FileFilter & filter, const io::HostMemory & memory);

/** Adds the output to the files that `folder` will commit. RequireWritable() must have passed for it. */
void
FilterInPieces(InputFile *                   input,
               const FileFilter &            filter,
               io::OutputFolder &            folder,
               const std::filesystem::path & name,
               const io::PathList &          inputs,
               const io::HostMemory &        memory);

/** Reads, filters and writes: at once if that fits the memory, else piece by piece. Writes as WriteImage does. */
void
FilterFile(InputFile &                   input,
           const FileFilter &            filter,
           const std::filesystem::path & output,
           const io::PathList &          inputs,
           const io::HostMemory &        memory);
} // namespace itk::ocl::apps

#endif
