// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_pieces_InputFile_h
#define apps_pieces_InputFile_h

#include "io/HostMemory.h"
#include "io/ReadImage.h"
#include "io/TemporaryFolder.h"

namespace itk::ocl::apps
{
/** An image whose pixels are read when they are needed: part by part if its format streams, else once. */
class InputFile
{
public:
  InputFile(std::filesystem::path path, const io::HostMemory & memory);

  const std::filesystem::path &
  GetPath() const
  {
    return m_Path;
  }

  const io::ImageHeader &
  GetHeader() const
  {
    return m_Header;
  }

  /** Leaves this object without pixels in memory. */
  io::AnyImage
  TakeWhole();

  /** Whether ReadPart() does without the whole image in memory. */
  bool
  Streams() const
  {
    return m_Header.Streams || m_Header.StreamsIfDecompressed;
  }

  /** Call it before ReadPart(). It refuses a file that is truncated, or neither streams nor fits. A compressed one is
   * decompressed into a hidden folder in `place`, which goes with this object. */
  void
  PrepareParts(const std::filesystem::path & place, const io::HostMemory & memory);

  io::AnyImage
  ReadPart(const io::Box & box);

  /** Visits slabs of about that many bytes, which cover the image. */
  void
  ForEachPart(double bytes, const std::function<void(const io::AnyImage &)> & visit);

  /** Finds a truncated file without keeping its pixels. One that neither streams nor fits is taken on trust. */
  void
  RequireComplete(const io::HostMemory & memory);

private:
  std::filesystem::path              m_Path;
  io::ImageHeader                    m_Header;
  std::optional<io::AnyImage>        m_Whole;
  std::filesystem::path              m_PathOfParts;
  std::optional<io::TemporaryFolder> m_Decompressed;
};

/** The error for a file that would have to be in memory as a whole. `verb` is "read" or "write". */
std::runtime_error
DoesNotStreamError(const std::string & verb, const std::filesystem::path & path, double needed, double limit);
} // namespace itk::ocl::apps

#endif
