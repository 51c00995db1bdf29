// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_PyramidLevels_h
#define apps_itkocl_PyramidLevels_h

#include "pieces/Pieces.h"

namespace itk::ocl::apps
{
/** The pyramid of an image with any components and frames. Level 0 is the coarsest. */
struct Pyramid
{
  enum Method : std::uint8_t
  {
    Standard,
    Recursive,
    Generic
  };

  /** For one component in float: its values, their weights, and the levels of both. */
  static constexpr double BytesPerInputPixel = 3 * sizeof(float);

  /** If `hasNonFinite`, a pixel is NaN only if most of what it is made from is not finite. */
  std::vector<io::AnyImage>
  ComputeLevels(const io::AnyImage & input, bool hasNonFinite) const;

  io::AnyGrid
  GetGrid(unsigned int level) const;

  /** The part of the input that a box of the level is made from. */
  io::Box
  FindInput(unsigned int level, const io::Box & output) const;

  /** Given the pixels of piece.Input, returns those of piece.Output. */
  io::AnyImage
  ComputePiece(unsigned int level, const io::AnyImage & input, const Piece & piece, bool hasNonFinite) const;

  io::AnyGrid     Input;
  io::PixelFormat Format; ///< Of the levels.
  Method          Kind{};
  unsigned int    Levels{};
  bool            KeepsTime{};
};
} // namespace itk::ocl::apps

#endif
