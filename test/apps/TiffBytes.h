// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_apps_TiffBytes_h
#define test_apps_TiffBytes_h

#include "FormatTest.h"

#include <tiff.h>

namespace itk::ocl::apps_test
{
/** A directory and its pixels. It starts as 4x3 bytes of grey in one strip. */
struct TiffDirectory
{
  /** Adds to or replaces the tags. */
  TiffDirectory
  With(const std::map<int, std::vector<double>> & tags) const;

  TiffDirectory
  Holding(const std::vector<std::string> & chunks) const;

  std::map<int, std::vector<double>> Tags{ { TIFFTAG_IMAGEWIDTH, { 4 } },
                                           { TIFFTAG_IMAGELENGTH, { 3 } },
                                           { TIFFTAG_BITSPERSAMPLE, { 8 } },
                                           { TIFFTAG_PHOTOMETRIC, { PHOTOMETRIC_MINISBLACK } } };
  std::vector<std::string>           Chunks{ Pack<std::uint8_t>(Count(12)) }; ///< Strips or tiles, as stored.
};

/** A file that is laid out by the standard, and by no library. All pixels come first, as in ImageJ's files. */
struct TiffBytes
{
  static constexpr int MetaMorphPlanes = 33629; ///< A tag with an entry for each plane.

  /** Pages of 4x3 pixels, whose values count on from one to the next. */
  static TiffBytes
  Stack(std::size_t pages, const std::string & description);

  std::string
  Write(const std::string & name = "a.tif") const;

  std::vector<TiffDirectory> Pages{ 1 };
  std::string                Description{};
  bool                       IsBigEndian{};
  bool                       IsBigTiff{};
  bool                       ListsOnlyFirst{}; ///< The other pages have pixels but no directory.
};
} // namespace itk::ocl::apps_test

#endif
