// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/DiskCache.h"

#include "itksys/MD5.h"

#include <fstream>
#include <random>
#include <sstream>

namespace itk::ocl
{
namespace
{
constexpr std::size_t DigestLength = 32;

std::string
Digest(const std::string & bytes)
{
  std::string       digest(DigestLength, '\0');
  itksysMD5 * const md5 = itksysMD5_New();
  itksysMD5_Initialize(md5);
  itksysMD5_Append(md5, reinterpret_cast<const unsigned char *>(bytes.data()), static_cast<int>(bytes.size()));
  itksysMD5_FinalizeHex(md5, digest.data());
  itksysMD5_Delete(md5);
  return digest;
}
} // namespace

DiskCacheEntry::DiskCacheEntry(const std::string & directory, const std::string & key)
{
  if (!directory.empty())
  {
    m_Path = std::filesystem::path(directory) / (Digest(key) + ".bin");
  }
}

std::string
DiskCacheEntry::Read() const
{
  std::ostringstream file;
  file << std::ifstream(m_Path, std::ios::binary).rdbuf();
  const std::string stored = file.str();
  if (stored.size() <= DigestLength)
  {
    return {};
  }
  // Drivers crash on damaged binaries, so each file starts with a checksum of its name and content.
  std::string content = stored.substr(DigestLength);
  return stored.compare(0, DigestLength, Digest(m_Path.filename().string() + content)) == 0 ? content : std::string();
}

void
DiskCacheEntry::Write(const std::string & content) const
{
  std::error_code error;
  std::filesystem::create_directories(m_Path.parent_path(), error);

  // Renaming a finished file keeps other processes from seeing half of it.
  std::filesystem::path draft = m_Path;
  draft += '.' + std::to_string(std::random_device()());
  std::ofstream file(draft, std::ios::binary);
  file << Digest(m_Path.filename().string() + content) << content;
  file.close();
  if (file)
  {
    std::filesystem::rename(draft, m_Path, error);
  }
  std::filesystem::remove(draft, error);
}
} // namespace itk::ocl
