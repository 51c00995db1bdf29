// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_Box_h
#define src_io_Box_h

#include "io/AnyImage.h"

#include "itkImageIORegion.h"
#include "itkImageRegion.h"

#include <functional>

namespace itk::ocl::io
{
/** A block of a grid's pixels. It has one pixel along each axis that the grid lacks. */
using Box = ImageRegion<MaximumDimension>;

/** All the pixels. */
Box
BoxOf(const AnyGrid & grid);

inline Box
LastPixelOf(const AnyGrid & grid)
{
  return { BoxOf(grid).GetUpperIndex(), Box::SizeType::Filled(1) };
}

AnyGrid
CropGrid(AnyGrid grid, const Box & box);

/** Drops axes, or adds axes of one pixel. */
template <unsigned int VTo, unsigned int VFrom>
ImageRegion<VTo>
ChangeDimension(const ImageRegion<VFrom> & from)
{
  ImageRegion<VTo> to;
  for (unsigned int axis = 0; axis < VTo; ++axis)
  {
    to.SetIndex(axis, axis < VFrom ? from.GetIndex(axis) : 0);
    to.SetSize(axis, axis < VFrom ? from.GetSize(axis) : 1);
  }
  return to;
}

ImageIORegion
ToIORegion(const Box & box, unsigned int dimension);

/** The box with its index counted from the first pixel of `outer`. */
inline Box
RelativeTo(const Box & box, const Box & outer)
{
  return { Box::IndexType() + (box.GetIndex() - outer.GetIndex()), box.GetSize() };
}

/** The lower and the upper half along an axis of two or more pixels. */
std::array<Box, 2>
Halve(const Box & box, unsigned int axis);

using RunVisitor = std::function<void(std::size_t offsetInWhole, std::size_t offsetInBox, std::size_t length)>;

/** Visits, in order, each run of the box's pixels that lie together in the whole. A pixel counts as `pixelSize`. */
void
ForEachRun(const Box & whole, const Box & box, std::size_t pixelSize, const RunVisitor & visit);

AnyImage
CopyPart(const AnyImage & whole, const Box & box);

void
PastePart(const AnyImage & part, const Box & box, AnyImage & whole);
} // namespace itk::ocl::io

#endif
