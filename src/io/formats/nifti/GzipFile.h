// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_nifti_GzipFile_h
#define src_io_formats_nifti_GzipFile_h

#include <cstdint>
#include <filesystem>
#include <memory>

struct gzFile_s;

namespace itk::ocl::io
{
/** A file that is read or written from start to end, with or without gzip. Offsets count uncompressed bytes. */
class GzipFile
{
public:
  /** The content, not the name, says whether the file is compressed. */
  static GzipFile
  Open(const std::filesystem::path & path);

  /** Data that `hasNoRepeats`, apart from runs, is compressed as well and much faster without a search for them. */
  static GzipFile
  Create(const std::filesystem::path & path, bool compress, bool hasNoRepeats);

  /** Returns fewer than `size` only at the end of the file. Throws if the gzip stream is damaged. */
  std::size_t
  Read(void * bytes, std::size_t size);

  /** Reads the rest, which tests gzip's checksum. */
  void
  ReadToEnd();

  void
  Seek(std::uint64_t offset);

  /** The uncompressed size. It decompresses the file. */
  std::uint64_t
  CountBytes();

  /** Throws unless the file can hold that many bytes. It decompresses only a file that is large and in doubt. */
  void
  RequireRoomFor(double bytes);

  void
  Write(const void * bytes, std::size_t size);

  /** Throws if the last bytes cannot be written. */
  void
  Close();

private:
  GzipFile(const std::filesystem::path & path, const char * mode);

  std::filesystem::path                          m_Path;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s *)> m_File;
};
} // namespace itk::ocl::io

#endif
