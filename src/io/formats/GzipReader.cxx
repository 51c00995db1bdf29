// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/GzipReader.h"

#include "io/Completeness.h"

#include <fmt/format.h>
#include <isa-l/igzip_lib.h>

#include <array>
#include <cmath>
#include <cstring>
#include <numeric>

namespace itk::ocl::io
{
namespace
{
constexpr double      GreatestDeflateRatio = 1032;
constexpr double      Modulus = 0x1p32;
constexpr std::size_t BlockSize = 1 << 18;

bool
StartsMember(const std::uint8_t * bytes, std::size_t size)
{
  return size >= 2 && bytes[0] == 0x1F && bytes[1] == 0x8B;
}

/** The size of the last gzip member, less any multiple of the Modulus. */
std::uint32_t
ReadSizeInTrailer(const RawFile & file)
{
  std::array<std::uint8_t, 4> bytes{};
  file.ReadAt(file.GetSize() - bytes.size(), bytes.data(), bytes.size());
  return std::accumulate(
    bytes.rbegin(), bytes.rend(), 0U, [](std::uint32_t high, std::uint8_t low) { return high << 8 | low; });
}
} // namespace

GzipReader::GzipReader(const std::filesystem::path & path, std::uint64_t start)
  : m_File(path, RawFile::Open)
  , m_Start(start)
{
  if (std::array<std::uint8_t, 2> mark{}; StartsMember(mark.data(), m_File.ReadAt(start, mark.data(), mark.size())))
  {
    m_Inflater = std::make_unique<inflate_state>();
    m_Input.resize(BlockSize);
    Rewind();
  }
}

GzipReader::~GzipReader() = default;

void
GzipReader::Rewind()
{
  isal_inflate_init(m_Inflater.get());
  m_Inflater->next_in = m_Input.data();
  m_Position = 0;
  m_InputEnd = m_Start;
  StartMember();
}

void
GzipReader::Refill()
{
  const std::size_t kept = m_Inflater->avail_in;
  std::memmove(m_Input.data(), m_Inflater->next_in, kept);
  const std::size_t count = m_File.ReadAt(m_InputEnd, m_Input.data() + kept, m_Input.size() - kept);
  m_InputEnd += count;
  m_Inflater->next_in = m_Input.data();
  m_Inflater->avail_in = kept + count;
}

bool
GzipReader::StartMember()
{
  // ISA-L needs a member's header in one piece, and its extra field alone may take 64 KiB.
  if (m_Inflater->avail_in < BlockSize / 2)
  {
    Refill();
  }
  if (!StartsMember(m_Inflater->next_in, m_Inflater->avail_in))
  {
    return false;
  }
  isal_inflate_reset(m_Inflater.get());
  m_Inflater->crc_flag = ISAL_GZIP;
  return true;
}

std::size_t
GzipReader::Inflate(std::uint8_t * bytes, std::uint32_t size)
{
  inflate_state & inflater = *m_Inflater;
  inflater.next_out = bytes;
  inflater.avail_out = size;
  while (inflater.avail_out > 0 && (inflater.block_state != ISAL_BLOCK_FINISH || StartMember()))
  {
    if (inflater.avail_in == 0)
    {
      Refill();
    }
    const std::pair before(inflater.avail_in, inflater.avail_out);
    if (isal_inflate(&inflater) < 0)
    {
      throw DamagedFileError("the gzip stream is corrupt");
    }
    if (inflater.block_state != ISAL_BLOCK_FINISH && before == std::pair(inflater.avail_in, inflater.avail_out))
    {
      throw DamagedFileError("the gzip stream ends early");
    }
  }
  return size - inflater.avail_out;
}

std::size_t
GzipReader::Read(void * bytes, std::size_t size)
{
  std::size_t done = IsCompressed() ? 0 : m_File.ReadAt(m_Start + m_Position, bytes, size);
  for (std::size_t count = 1; IsCompressed() && done < size && count > 0; done += count)
  {
    count = Inflate(static_cast<std::uint8_t *>(bytes) + done, std::min<std::size_t>(size - done, 1 << 30));
  }
  m_Position += done;
  return done;
}

void
GzipReader::ReadToEnd()
{
  std::vector<char> block(BlockSize);
  while (IsCompressed() && Read(block.data(), block.size()) > 0)
  {}
}

void
GzipReader::Seek(std::uint64_t offset)
{
  if (!IsCompressed())
  {
    m_Position = offset;
    return;
  }
  if (offset < m_Position)
  {
    Rewind();
  }
  std::vector<char> block(std::min<std::uint64_t>(BlockSize, offset - m_Position));
  while (Read(block.data(), std::min<std::uint64_t>(block.size(), offset - m_Position)) > 0)
  {}
}

std::uint64_t
GzipReader::CountBytes()
{
  ReadToEnd();
  return IsCompressed() ? m_Position : m_File.GetSize() - m_Start;
}

void
GzipReader::RequireRoomFor(double bytes)
{
  const auto size = static_cast<double>(m_File.GetSize());
  if (IsCompressed())
  {
    if (bytes > size * GreatestDeflateRatio)
    {
      throw DamagedFileError(fmt::format("the header claims {:.0f} bytes, and {} of gzip hold fewer", bytes, size));
    }
    // Reading will tell soon enough, with little memory lost.
    constexpr double modest = 128 << 20;
    if (bytes <= modest || std::fmod(bytes, Modulus) == ReadSizeInTrailer(m_File))
    {
      return;
    }
  }
  if (const std::uint64_t found = CountBytes(); static_cast<double>(found) < bytes)
  {
    throw DamagedFileError(fmt::format("{} of {:.0f} bytes are there", found, bytes));
  }
}


void
GzipReader::CopyTo(const RawFile & file, std::uint64_t offset)
{
  std::vector<char> block(BlockSize);
  for (std::size_t count = 0; (count = Read(block.data(), block.size())) > 0; offset += count)
  {
    file.WriteAt(offset, block.data(), count);
  }
}
} // namespace itk::ocl::io
