// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "InputFile.h"

#include "io/Messages.h"

#include <utility>

namespace itk::ocl::apps
{
using namespace io;

namespace fs = std::filesystem;

std::runtime_error
DoesNotStreamError(const std::string & verb, const fs::path & path, double needed, double limit)
{
  return std::runtime_error("cannot " + verb + ' ' + Quote(path) + ": its format does not stream, so the job needs " +
                            FormatByteCount(needed) + " of host memory, and it may use " + FormatByteCount(limit) +
                            "; " + (verb == "read" ? "convert it to" : "write") +
                            " an uncompressed .mha file, or give a larger --host-memory");
}

InputFile::InputFile(fs::path path, const HostMemory & memory)
  : m_Path(std::move(path))
{
  std::error_code unknown;
  if (!fs::is_directory(m_Path, unknown))
  {
    m_Header = ReadImageHeader(m_Path);
    return;
  }
  // A series has no header, and is in memory twice while its slices are joined.
  double needed = 0;
  for (const auto & file : fs::directory_iterator(m_Path, unknown))
  {
    needed += file.is_regular_file(unknown) ? 2 * static_cast<double>(file.file_size()) : 0;
  }
  if (needed > memory.Limit)
  {
    throw DoesNotStreamError("read", m_Path, needed, memory.Limit);
  }
  m_Whole = ReadImage(m_Path);
  m_Header = { m_Whole->GetGrid(), m_Whole->GetPixelFormat() };
}

AnyImage
InputFile::TakeWhole()
{
  std::optional<AnyImage> whole = std::exchange(m_Whole, std::nullopt);
  return whole ? std::move(*whole) : ReadImage(m_Path);
}

AnyImage
InputFile::ReadPart(const Box & box)
{
  if (m_Header.Streams)
  {
    return ReadImagePart(m_Path, box);
  }
  return CopyPart(m_Whole ? *m_Whole : m_Whole.emplace(ReadImage(m_Path)), box);
}

void
InputFile::RequireComplete(const HostMemory & memory)
{
  if (m_Header.Streams)
  {
    ReadImagePart(m_Path, LastPixelOf(m_Header.Axes));
  }
  else if (!m_Whole && CountBytes(m_Header.Axes, m_Header.Format) <= memory.Limit)
  {
    VerifyImage(m_Path);
  }
}
} // namespace itk::ocl::apps
