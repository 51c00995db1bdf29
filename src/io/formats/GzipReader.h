// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_GzipReader_h
#define src_io_formats_GzipReader_h

#include "io/RawFile.h"

#include <memory>
#include <vector>

struct inflate_state;

namespace itk::ocl::io
{
/** Reads a file with or without gzip: its content says which. Offsets count uncompressed bytes. */
class GzipReader
{
public:
  /** The data begins at that byte of the file. */
  explicit GzipReader(const std::filesystem::path & path, std::uint64_t start = 0);
  ITK_DISALLOW_COPY_AND_MOVE(GzipReader);
  ~GzipReader();

  bool
  IsCompressed() const
  {
    return m_Inflater != nullptr;
  }

  /** Returns fewer than `size` only at the end of the file. Throws if the gzip stream is damaged. */
  std::size_t
  Read(void * bytes, std::size_t size);

  /** Reads the rest, which tests gzip's checksum. */
  void
  ReadToEnd();

  /** In a compressed file, this decompresses all that it passes, and starts again to go back. */
  void
  Seek(std::uint64_t offset);

  /** The uncompressed size. It decompresses the file. */
  std::uint64_t
  CountBytes();

  /** Throws unless the file can hold that many bytes. It decompresses only a file that is large and in doubt. */
  void
  RequireRoomFor(double bytes);

  /** Writes the rest to the file, from that offset. */
  void
  CopyTo(const RawFile & file, std::uint64_t offset);

private:
  void
  Rewind();

  /** Fills the inflater's input, and keeps what it has not used. */
  void
  Refill();

  /** False if no further gzip member follows. As in zlib, whatever else follows is ignored. */
  bool
  StartMember();

  std::size_t
  Inflate(std::uint8_t * bytes, std::uint32_t size);

  RawFile                        m_File;
  std::uint64_t                  m_Start;
  std::uint64_t                  m_Position{};
  std::unique_ptr<inflate_state> m_Inflater;
  std::vector<std::uint8_t>      m_Input;
  std::uint64_t                  m_InputEnd{}; ///< In the file.
};
} // namespace itk::ocl::io

#endif
