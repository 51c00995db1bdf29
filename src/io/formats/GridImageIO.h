// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_GridImageIO_h
#define src_io_formats_GridImageIO_h

#include "io/Box.h"
#include "io/formats/PixelSource.h"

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

  void
  Write(const void * buffer) override
  {
    WriteFrom([buffer](std::size_t offset, std::size_t) { return static_cast<const std::byte *>(buffer) + offset; });
  }

  /** Writes the whole image. Unlike ITK's writers, it throws whenever the file is not complete. */
  virtual void
  WriteFrom(const PixelSource & pixels) = 0;

  /** For a class whose CanStreamRead() is true. */
  ImageIORegion
  GenerateStreamableReadRegionFromRequestedRegion(const ImageIORegion & requested) const override
  {
    return m_UseStreamedReading ? requested : ImageIOBase::GenerateStreamableReadRegionFromRequestedRegion(requested);
  }

protected:
  GridImageIO() = default;


  AnyGrid
  GetGrid() const;

  PixelFormat
  GetPixelFormat() const;

  /** The IORegion. */
  Box
  GetBox() const;
};

void
DescribeImage(ImageIOBase & io, const AnyGrid & grid, const PixelFormat & format);

/** Axes of unit spacing along those of the coordinates, from the origin. */
AnyGrid
MakePlainGrid(const std::vector<std::size_t> & sizes);
} // namespace itk::ocl::io

#endif
