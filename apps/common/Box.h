// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_Box_h
#define apps_common_Box_h

#include "common/AnyImage.h"

#include "itkImageIORegion.h"
#include "itkImageRegion.h"

namespace itk::ocl::apps
{
/** A block of a grid's pixels. It has one pixel along each axis that the grid lacks. */
using Box = ImageRegion<MaximumDimension>;

/** All the pixels. */
Box
BoxOf(const Grid & grid);

Grid
CropGrid(Grid grid, const Box & box);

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

AnyImage
CopyPart(const AnyImage & whole, const Box & box);

void
PastePart(const AnyImage & part, const Box & box, AnyImage & whole);
} // namespace itk::ocl::apps

#endif
