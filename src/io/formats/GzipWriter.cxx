// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/GzipWriter.h"

#include "itkByteSwapper.h"
#include "itkMultiThreaderBase.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <array>
#include <utility>

namespace itk::ocl::io
{
namespace
{
using Bytes = std::vector<std::uint8_t>;

constexpr std::size_t BlockSize = 1 << 20;

/** With no name and no time, so that equal images give equal files. */
constexpr std::array<std::uint8_t, 10> MemberHeader{ 0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 3 };
constexpr std::array<std::uint8_t, 2>  EmptyLastBlock{ 3, 0 };

/** Its buffers are allocated by the caller's thread, since the C library reserves 64 MiB for each other that does. */
struct Deflation
{
  /** The result refers to nothing before it, and ends on a whole byte. */
  Bytes
  operator()()
  {
    isal_zstream stream;
    isal_deflate_stateless_init(&stream);
    stream.level = 2;
    stream.level_buf = Tables.data();
    stream.level_buf_size = Tables.size();
    stream.flush = FULL_FLUSH;
    stream.next_in = Input.data();
    stream.avail_in = Input.size();
    stream.next_out = Output.data();
    stream.avail_out = Output.size();
    if (isal_deflate_stateless(&stream) != COMP_OK)
    {
      throw std::logic_error("ISA-L could not compress a block");
    }
    Output.resize(stream.total_out);
    return std::move(Output);
  }

  Bytes Input;
  Bytes Output = Bytes(Input.size() + 1024);
  Bytes Tables = Bytes(ISAL_DEF_LVL2_DEFAULT);
};
} // namespace

GzipWriter::GzipWriter(const std::filesystem::path & path, bool compress, const std::string & lead)
  : m_File(path, RawFile::Create)
  , m_Compresses(compress)
{
  Append(lead.data(), lead.size());
  Append(MemberHeader.data(), compress ? MemberHeader.size() : 0);
}

void
GzipWriter::Append(const void * bytes, std::size_t size)
{
  m_File.WriteAt(m_End, bytes, size);
  m_End += size;
}

void
GzipWriter::Write(const void * bytes, std::size_t size)
{
  if (!m_Compresses)
  {
    Append(bytes, size);
    return;
  }
  for (const auto *next = static_cast<const std::uint8_t *>(bytes), *end = next + size; next < end;)
  {
    const std::size_t count = std::min<std::size_t>(end - next, BlockSize - m_Block.size());
    m_Block.reserve(BlockSize);
    m_Block.insert(m_Block.end(), next, next + count);
    next += count;
    if (m_Block.size() == BlockSize)
    {
      StartBlock();
    }
  }
}

void
GzipWriter::StartBlock()
{
  m_Checksum = crc32_gzip_refl(m_Checksum, m_Block.data(), m_Block.size());
  m_Size += m_Block.size();
  FinishBlocks(MultiThreaderBase::GetGlobalDefaultNumberOfThreads() - 1);
  // The default policy runs the block on this thread if no other can be started.
  m_StartedBlocks.push_back(std::async(Deflation{ std::exchange(m_Block, {}) }));
}

void
GzipWriter::FinishBlocks(std::size_t mostLeft)
{
  for (; m_StartedBlocks.size() > mostLeft; m_StartedBlocks.pop_front())
  {
    const Bytes block = m_StartedBlocks.front().get();
    Append(block.data(), block.size());
  }
}

void
GzipWriter::Close()
{
  if (m_Compresses)
  {
    if (!m_Block.empty())
    {
      StartBlock();
    }
    FinishBlocks(0);
    Append(EmptyLastBlock.data(), EmptyLastBlock.size());
    std::array trailer{ m_Checksum, m_Size };
    ByteSwapper<std::uint32_t>::SwapRangeFromSystemToLittleEndian(trailer.data(), trailer.size());
    Append(trailer.data(), sizeof(trailer));
  }
  m_File.Close();
}
} // namespace itk::ocl::io
