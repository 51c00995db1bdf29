// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_GridImageIO_h
#define src_io_formats_GridImageIO_h

#include "io/Box.h"

#include "itkImageIOBase.h"

namespace itk::ocl::io
{
/** An ImageIO whose subclasses speak of grids, pixel formats and boxes. Their errors are one line of cause and cure. */
class GridImageIO : public ImageIOBase
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GridImageIO);

  /** Write() writes the header too. */
  void
  WriteImageInformation() override
  {}

protected:
  GridImageIO() = default;

  void
  Describe(const AnyGrid & grid, const PixelFormat & format);

  AnyGrid
  GetGrid() const;

  PixelFormat
  GetPixelFormat() const;

  /** The IORegion. */
  Box
  GetBox() const;
};

/** Axes of unit spacing along those of the coordinates, from the origin. */
AnyGrid
MakePlainGrid(const std::vector<std::size_t> & sizes);
} // namespace itk::ocl::io

#endif
