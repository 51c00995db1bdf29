// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_pieces_Pieces_h
#define apps_pieces_Pieces_h

#include "io/Box.h"

#include <functional>

namespace itk::ocl::apps
{
/** A block of the output, and the part of the input that it is made from. */
struct Piece
{
  io::Box Output;
  io::Box Input;
};

/** What a block of the output takes. */
struct PieceNeeds
{
  std::function<io::Box(const io::Box & output)> FindInput;
  double                                         BytesPerInputPixel{};
  double                                         BytesPerOutputPixel{};

  double
  BytesFor(const Piece & piece) const;
};

/** Pieces that cover the output and take at most `bytes` each. Empty if even small ones take more. */
std::vector<Piece>
PlanPieces(const io::Box & output, const PieceNeeds & needs, double bytes);
} // namespace itk::ocl::apps

#endif
