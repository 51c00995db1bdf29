// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_NrrdData_h
#define src_io_formats_NrrdData_h

#include "io/Box.h"
#include "io/formats/PixelSource.h"

#include "itkImageIOBase.h"

#include <filesystem>
#include <optional>

// ITK reads and writes a NRRD file only as a whole. These leave the header to it, and move the pixels themselves.

namespace itk::ocl::io
{
/** Where and how a NRRD file stores its pixels. */
class NrrdData
{
public:
  /** `io` has read the header. Empty unless the pixels are in one file, raw or with gzip, and in ITK's order. */
  static std::optional<NrrdData>
  Find(const ImageIOBase & io);

  bool
  IsCompressed() const
  {
    return m_IsCompressed;
  }

  /** Not for compressed pixels. `part` gets the pixels of the box. */
  void
  Read(const Box & whole, const Box & box, AnyImage & part) const;

  /** Writes a copy with raw pixels, and returns its name. */
  std::filesystem::path
  Decompress(const std::filesystem::path & folder) const;

private:
  std::vector<std::string> m_HeaderLines;
  std::filesystem::path    m_File;
  std::uint64_t            m_Start{};
  std::int64_t             m_ByteSkip{}; ///< With -1, the pixels end with the file.
  bool                     m_IsCompressed{};
  bool                     m_IsSwapped{};
};

/** Gives a NRRD file that ITK has written for one pixel of the grid its true size, and all its pixels. */
void
ExpandNrrd(const std::filesystem::path & file,
           const AnyGrid &               grid,
           const PixelFormat &           format,
           const PixelSource &           pixels);
} // namespace itk::ocl::io

#endif
