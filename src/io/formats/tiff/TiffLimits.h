// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_tiff_TiffLimits_h
#define src_io_formats_tiff_TiffLimits_h

#include <cstddef>
#include <stdexcept>
#include <string>

namespace itk::ocl::io
{
/** The most that a TIFF file may hold. docs/reference/limits.md lists these. */
struct TiffLimits
{
  static constexpr std::size_t Pages = 200'000;
  static constexpr std::size_t DescriptionBytes = 64 << 20;

  /** ImageJ's lines, OME's series and runs of pages, or the values of tifffile's shape. */
  static constexpr std::size_t DescriptionEntries = 200'000;
  static constexpr int         DescriptionDepth = 1000;
};

class TiffLimitError : public std::runtime_error
{
public:
  TiffLimitError(std::size_t limit, const std::string & what, const std::string & cure)
    : std::runtime_error("it has more than " + std::to_string(limit) + ' ' + what + ", which is the limit; " + cure)
  {}

  static TiffLimitError
  OfPages()
  {
    return { TiffLimits::Pages, "pages", "split it into several files" };
  }

  static TiffLimitError
  OfDescription(std::size_t limit, const std::string & what)
  {
    return { limit, what + " in its description", "save it again with less metadata" };
  }
};
} // namespace itk::ocl::io

#endif
