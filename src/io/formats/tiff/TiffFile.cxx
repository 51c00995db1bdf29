// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/tiff/TiffFile.h"

#include "io/Completeness.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace itk::ocl::io
{
namespace
{
std::string
Print(const char * format, va_list arguments)
{
  std::array<char, 300> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  return text.data();
}
} // namespace

TiffFile::TiffFile(const std::filesystem::path & path)
  : m_Size(std::filesystem::file_size(path))
{
  // A mapped file would count against a cap on memory, and chopped strips would take a call for each 8 KiB.
  Open(path, "rmc");
  PrepareDirectory(m_Tiff != nullptr);
}

TiffFile::TiffFile(const std::filesystem::path & path, bool isBigTiff)
{
  Open(path, isBigTiff ? "w8" : "w");
  RequireWritten(m_Tiff != nullptr);
}

void
TiffFile::Open(const std::filesystem::path & path, const char * mode)
{
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions *)> options(TIFFOpenOptionsAlloc(),
                                                                              TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), NoteError, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), NoteWarning, this);
  m_Tiff.reset(TIFFOpenExt(path.c_str(), mode, options.get()));
}

bool
TiffFile::ReadNextDirectory()
{
  if (TIFFLastDirectory(Get()) != 0)
  {
    return false;
  }
  PrepareDirectory(TIFFReadDirectory(Get()) != 0);
  return true;
}

void
TiffFile::ReadDirectoryAt(std::uint64_t offset)
{
  if (TIFFCurrentDirOffset(Get()) != offset)
  {
    PrepareDirectory(TIFFSetSubDirectory(Get(), offset) != 0);
  }
}

void
TiffFile::PrepareDirectory(bool wasRead)
{
  RequireRead(wasRead);
  if (GetTag<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
      GetTag<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR)
  {
    TIFFSetField(Get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  }
}

void
TiffFile::RequireRead(bool hasSucceeded)
{
  if (!hasSucceeded || m_HasLostData)
  {
    throw DamagedFileError(m_Complaint.empty() ? "a directory or the pixel data cannot be read" : m_Complaint);
  }
  m_Complaint.clear();
}

void
TiffFile::RequireWritten(bool hasSucceeded) const
{
  if (!hasSucceeded && errno != 0)
  {
    throw std::system_error(errno, std::generic_category());
  }
  if (!hasSucceeded)
  {
    throw std::runtime_error("TIFF cannot hold it (" + m_Complaint + "); use a format such as .mha or .nrrd");
  }
}

int
TiffFile::NoteError(TIFF *, void * self, const char *, const char * format, va_list arguments)
{
  // The first is the cause of any others.
  std::string & complaint = static_cast<TiffFile *>(self)->m_Complaint;
  complaint = complaint.empty() ? Print(format, arguments) : complaint;
  return 1;
}

int
TiffFile::NoteWarning(TIFF *, void * self, const char *, const char * format, va_list arguments)
{
  // Other warnings, such as of an unknown tag, come from sound files too.
  const std::string text = Print(format, arguments);
  for (const char * phrase :
       { "IO error", "Premature", "premature", "bad Huffman code", "loop", "Incorrect count for \"Tile" })
  {
    if (text.find(phrase) != std::string::npos)
    {
      static_cast<TiffFile *>(self)->m_Complaint = text;
      static_cast<TiffFile *>(self)->m_HasLostData = true;
    }
  }
  return 1;
}
} // namespace itk::ocl::io
