// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_RawFile_h
#define src_io_RawFile_h

#include "itkMacro.h"

#include <cstdint>
#include <filesystem>

namespace itk::ocl::io
{
/** A file whose bytes are read and written at any offset. A failed system call throws std::system_error. */
class RawFile
{
public:
  enum Mode : std::uint8_t
  {
    Open,
    Create
  };

  RawFile(std::filesystem::path path, Mode mode);
  ITK_DISALLOW_COPY_AND_MOVE(RawFile);
  ~RawFile();

  std::uint64_t
  GetSize() const;

  /** Returns fewer than `size` only at the end of the file. */
  std::size_t
  ReadAt(std::uint64_t offset, void * bytes, std::size_t size) const;

  void
  WriteAt(std::uint64_t offset, const void * bytes, std::size_t size) const;

  /** Some file systems report a full disk only now. */
  void
  Close();

private:
  [[noreturn]] void
  ThrowSystemError() const;

  std::filesystem::path m_Path;
  int                   m_Descriptor;
};
} // namespace itk::ocl::io

#endif
