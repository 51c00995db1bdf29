// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_DiskCache_h
#define OclImaging_runtime_DiskCache_h

#include <filesystem>
#include <string>

namespace itk::ocl
{
/** One file of the program cache. Any failure to read or write it is a miss, never an error. */
class DiskCacheEntry
{
public:
  /** An empty directory turns the cache off. */
  DiskCacheEntry(const std::string & directory, const std::string & key);

  bool
  IsEnabled() const
  {
    return !m_Path.empty();
  }

  /** Empty unless the file is there and undamaged. */
  std::string
  Read() const;

  void
  Write(const std::string & content) const;

private:
  std::filesystem::path m_Path;
};
} // namespace itk::ocl

#endif
