// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pieces/Pieces.h"

#include <algorithm>
#include <limits>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
double
RowsOfBox(const Box & box)
{
  return static_cast<double>(box.GetSize(1)) * static_cast<double>(box.GetSize(2)) *
         static_cast<double>(box.GetSize(3));
}

/** The work of reading and writing, in pixels. Each row costs a seek. */
double
TrafficOf(const Piece & piece)
{
  constexpr double pixelsPerSeek = 64;
  return RowsOfBox(piece.Input) * (static_cast<double>(piece.Input.GetSize(0)) + pixelsPerSeek) +
         RowsOfBox(piece.Output) * (static_cast<double>(piece.Output.GetSize(0)) + pixelsPerSeek);
}

/** The halves with the least traffic. In a tie they are slabs, which lie together in the files. */
std::array<Piece, 2>
BestHalves(const Box & output, const PieceNeeds & needs)
{
  std::array<Piece, 2> best;
  double               leastTraffic = std::numeric_limits<double>::infinity();
  for (unsigned int axis = MaximumDimension; axis-- > 0;)
  {
    if (output.GetSize(axis) > 1)
    {
      const auto [lower, upper] = Halve(output, axis);
      const std::array<Piece, 2> halves{ { { lower, needs.FindInput(lower) }, { upper, needs.FindInput(upper) } } };
      const double               traffic = TrafficOf(halves[0]) + TrafficOf(halves[1]);
      if (traffic < leastTraffic)
      {
        leastTraffic = traffic;
        best = halves;
      }
    }
  }
  return best;
}

bool
AddPiecesThatFit(const Piece & piece, const PieceNeeds & needs, double bytes, std::vector<Piece> & pieces)
{
  constexpr SizeValueType smallPiece = 4096;

  if (needs.BytesFor(piece) <= bytes)
  {
    pieces.push_back(piece);
    return true;
  }
  if (piece.Output.GetNumberOfPixels() == 1)
  {
    return false;
  }
  const auto [lower, upper] = BestHalves(piece.Output, needs);
  // The input of such a piece is nearly all margin, and going on would take for ever.
  if (piece.Output.GetNumberOfPixels() <= smallPiece &&
      std::min(needs.BytesFor(lower), needs.BytesFor(upper)) > 0.8 * needs.BytesFor(piece))
  {
    return false;
  }
  return AddPiecesThatFit(lower, needs, bytes, pieces) && AddPiecesThatFit(upper, needs, bytes, pieces);
}
} // namespace

double
PieceNeeds::BytesFor(const Piece & piece) const
{
  return RowsOfBox(piece.Input) * static_cast<double>(piece.Input.GetSize(0)) * BytesPerInputPixel +
         RowsOfBox(piece.Output) * static_cast<double>(piece.Output.GetSize(0)) * BytesPerOutputPixel;
}

std::vector<Piece>
PlanPieces(const Box & output, const PieceNeeds & needs, double bytes)
{
  std::vector<Piece> pieces;
  if (!AddPiecesThatFit({ output, needs.FindInput(output) }, needs, bytes, pieces))
  {
    pieces.clear();
  }
  return pieces;
}
} // namespace itk::ocl::apps
