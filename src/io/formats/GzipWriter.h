// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_GzipWriter_h
#define src_io_formats_GzipWriter_h

#include "io/RawFile.h"

#include <deque>
#include <future>
#include <vector>

namespace itk::ocl::io
{
/** \brief Writes a file from start to end, with or without gzip.
 *
 * Blocks are compressed side by side, on as many threads as ITK may use. They form one gzip member, because some
 * readers stop after the first. The bytes do not depend on the number of threads. */
class GzipWriter
{
public:
  /** `lead` goes before the data, and is never compressed. */
  GzipWriter(const std::filesystem::path & path, bool compress, const std::string & lead = {});

  void
  Write(const void * bytes, std::size_t size);

  /** The file is incomplete without this. */
  void
  Close();

private:
  using Bytes = std::vector<std::uint8_t>;

  void
  Append(const void * bytes, std::size_t size);

  void
  StartBlock();

  void
  FinishBlocks(std::size_t mostLeft);

  RawFile                        m_File;
  bool                           m_Compresses;
  std::uint64_t                  m_End{};
  std::uint32_t                  m_Checksum{};
  std::uint32_t                  m_Size{}; ///< It wraps round, as gzip's does.
  Bytes                          m_Block;
  std::deque<std::future<Bytes>> m_StartedBlocks;
};
} // namespace itk::ocl::io

#endif
