// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/nifti/GzipFile.h"

#include "io/Completeness.h"
#include "io/Messages.h"

#include <fmt/format.h>
#include <zlib.h>

#include <cerrno>
#include <cmath>
#include <fstream>
#include <vector>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

constexpr double GreatestDeflateRatio = 1032;
constexpr double Modulus = 0x1p32;

[[noreturn]] void
ThrowSystemError(const fs::path & path)
{
  throw std::system_error(errno, std::generic_category(), Quote(path.filename()));
}

/** The size of the last gzip member, less any multiple of the Modulus. */
std::uint32_t
ReadSizeInTrailer(const fs::path & path)
{
  std::ifstream file(path, std::ios::binary);
  file.seekg(-4, std::ios::end);
  std::uint32_t size = 0;
  for (unsigned int shift = 0; shift < 32; shift += 8)
  {
    size |= static_cast<std::uint32_t>(file.get() & 0xFF) << shift;
  }
  return size;
}
} // namespace

GzipFile::GzipFile(const fs::path & path, const char * mode)
  : m_Path(path)
  , m_File(gzopen(path.c_str(), mode), gzclose)
{
  if (!m_File)
  {
    ThrowSystemError(path);
  }
  gzbuffer(m_File.get(), 1 << 16);
}

GzipFile
GzipFile::Open(const fs::path & path)
{
  return { path, "rb" };
}

GzipFile
GzipFile::Create(const fs::path & path, bool compress, bool hasNoRepeats)
{
  return { path, !compress ? "wbT" : hasNoRepeats ? "wbR" : "wb" };
}

std::size_t
GzipFile::Read(void * bytes, std::size_t size)
{
  const std::size_t count = gzfread(bytes, 1, size, m_File.get());
  int               status = Z_OK;
  gzerror(m_File.get(), &status);
  if (status == Z_ERRNO)
  {
    ThrowSystemError(m_Path);
  }
  // zlib reads ahead, and may meet the early end before the caller does.
  if (status != Z_OK && (status != Z_BUF_ERROR || count < size))
  {
    throw DamagedFileError(status == Z_BUF_ERROR ? "the gzip stream ends early" : "the gzip stream is corrupt");
  }
  return count;
}

void
GzipFile::ReadToEnd()
{
  std::vector<char> block(1 << 18);
  while (gzdirect(m_File.get()) == 0 && Read(block.data(), block.size()) == block.size())
  {}
}

void
GzipFile::Seek(std::uint64_t offset)
{
  if (gzseek(m_File.get(), static_cast<z_off_t>(offset), SEEK_SET) < 0)
  {
    throw DamagedFileError("the pixel data is not where the header says");
  }
}

std::uint64_t
GzipFile::CountBytes()
{
  if (gzdirect(m_File.get()) != 0)
  {
    return fs::file_size(m_Path);
  }
  ReadToEnd();
  return gztell(m_File.get());
}

void
GzipFile::RequireRoomFor(double bytes)
{
  const auto size = static_cast<double>(fs::file_size(m_Path));
  if (gzdirect(m_File.get()) == 0)
  {
    if (bytes > size * GreatestDeflateRatio)
    {
      throw DamagedFileError(fmt::format("the header claims {:.0f} bytes, and {} of gzip hold fewer", bytes, size));
    }
    // Reading will tell soon enough, with little memory lost.
    constexpr double modest = 128 << 20;
    if (bytes <= modest || std::fmod(bytes, Modulus) == ReadSizeInTrailer(m_Path))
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
GzipFile::Write(const void * bytes, std::size_t size)
{
  if (gzfwrite(bytes, 1, size, m_File.get()) != size)
  {
    ThrowSystemError(m_Path);
  }
}

void
GzipFile::Close()
{
  if (gzclose(m_File.release()) != Z_OK)
  {
    ThrowSystemError(m_Path);
  }
}
} // namespace itk::ocl::io
