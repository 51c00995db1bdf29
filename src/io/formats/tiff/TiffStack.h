// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_tiff_TiffStack_h
#define src_io_formats_tiff_TiffStack_h

#include "io/formats/tiff/TiffPage.h"

namespace itk::ocl::io
{
/** One channel of one slice of one frame. */
struct TiffPlane
{
  std::size_t   Page{};
  std::uint64_t Shift{}; ///< For a plane with no directory, how many bytes it lies after that page's pixels.
};

/** The resolution tags. */
struct TiffResolution
{
  std::array<double, 2> PixelSize{ 1, 1 };
  std::uint16_t         Unit{ RESUNIT_NONE };

  /** The millimetres in the unit, if there is one. */
  std::optional<double>
  GetUnitLength() const;
};

/** Which pages make up the image, and what they mean. The first two axes are those of the pages as stored. */
struct TiffStack
{
  std::size_t            Channels{ 1 };
  std::size_t            Slices{ 1 };
  std::size_t            Frames{ 1 };
  std::vector<TiffPlane> Planes; ///< Channels run fastest, and frames slowest.
  TiffResolution         Resolution;
  std::array<double, 4>  Spacing{ 1, 1, 1, 1 }; ///< In millimetres and seconds.
  std::array<double, 4>  Origin{};
  bool HasIndexedColour{}; ///< Whether a palette holds the data, and not just a way to show the values.
};

/** A stack of no planes, with the spacing that a page's tags give. */
TiffStack
StartTiffStack(TiffFile & file, const TiffPage & page);

/** Takes the largest pages for slices, and leaves out thumbnails and the levels of a pyramid. */
TiffStack
StackMainPages(TiffFile & file, const TiffContents & contents);

/** For a stack that has its sizes, and whose planes run through the axes C, Z and T in that order, the fastest first.
 * The order may leave out axes of size 1. */
void
SortTiffPlanes(const std::string & order, TiffStack & stack);

/** Adds the planes that follow the first with no directories of their own, if the stack is stored so.
 * Returns whether it then has `count` planes. Throws if they were there and have been cut off. */
bool
ExtendTiffStack(const TiffContents & contents, double count, TiffStack & stack);
} // namespace itk::ocl::io

#endif
