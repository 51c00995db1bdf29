// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_InputFile_h
#define apps_itkocl_InputFile_h

#include "io/HostMemory.h"
#include "io/ReadImage.h"

namespace itk::ocl::apps
{
/** An image whose pixels are read when they are needed: part by part if its format streams, else once. */
class InputFile
{
public:
  InputFile(std::filesystem::path path, const io::HostMemory & memory);

  const std::filesystem::path &
  GetPath() const
  {
    return m_Path;
  }

  const io::ImageHeader &
  GetHeader() const
  {
    return m_Header;
  }

  /** Leaves this object without pixels in memory. */
  io::AnyImage
  TakeWhole();

  io::AnyImage
  ReadPart(const io::Box & box);

  /** Finds a truncated file without keeping its pixels. One that neither streams nor fits is taken on trust. */
  void
  RequireComplete(const io::HostMemory & memory);

private:
  std::filesystem::path       m_Path;
  io::ImageHeader             m_Header;
  std::optional<io::AnyImage> m_Whole;
};

/** The error for a file that would have to be in memory as a whole. `verb` is "read" or "write". */
std::runtime_error
DoesNotStreamError(const std::string & verb, const std::filesystem::path & path, double needed, double limit);
} // namespace itk::ocl::apps

#endif
