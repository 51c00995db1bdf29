// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_tiff_TiffFile_h
#define src_io_formats_tiff_TiffFile_h

#include "itkMacro.h"

#include <tiffio.h>

#include <cstdarg>
#include <filesystem>
#include <memory>
#include <string>

namespace itk::ocl::io
{
/** An open file of libtiff, whose complaints become exceptions and are not printed. */
class TiffFile
{
public:
  /** Starts at the first directory. */
  explicit TiffFile(const std::filesystem::path & path);

  /** Makes a new file. */
  TiffFile(const std::filesystem::path & path, bool isBigTiff);

  ITK_DISALLOW_COPY_AND_MOVE(TiffFile);
  ~TiffFile() = default;

  TIFF *
  Get() const
  {
    return m_Tiff.get();
  }

  /** Of a file that is read. */
  std::uint64_t
  GetSize() const
  {
    return m_Size;
  }

  /** Returns false after the last directory. */
  bool
  ReadNextDirectory();

  void
  ReadDirectoryAt(std::uint64_t offset);

  /** `T` must be the type that libtiff uses for the tag. */
  template <typename T>
  T
  GetTag(std::uint32_t tag, T fallback = {}) const
  {
    TIFFGetField(Get(), tag, &fallback);
    return fallback;
  }

  template <typename... TValues>
  void
  SetTag(std::uint32_t tag, TValues... values)
  {
    RequireWritten(TIFFSetField(Get(), tag, values...) != 0);
  }

  /** Throws if a call has failed, or has warned that it made up for lost data. */
  void
  RequireRead(bool hasSucceeded);

  void
  RequireWritten(bool hasSucceeded) const;

private:
  void
  Open(const std::filesystem::path & path, const char * mode);

  void
  PrepareDirectory(bool wasRead);

  static int
  NoteError(TIFF *, void * self, const char * source, const char * format, va_list arguments);

  static int
  NoteWarning(TIFF *, void * self, const char * source, const char * format, va_list arguments);

  std::string                             m_Complaint;
  bool                                    m_HasLostData{};
  std::uint64_t                           m_Size{};
  std::unique_ptr<TIFF, void (*)(TIFF *)> m_Tiff{ nullptr, TIFFClose };
};
} // namespace itk::ocl::io

#endif
