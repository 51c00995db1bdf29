// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pieces/InputFile.h"

#include "io/Messages.h"
#include "io/Warnings.h"
#include "pieces/Pieces.h"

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
                            " an uncompressed .mha file, or NIfTI or NRRD, or give a larger --host-memory");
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

void
InputFile::PrepareParts(const fs::path & place, const HostMemory & memory)
{
  if (const double bytes = CountBytes(m_Header.Axes, m_Header.Format); !Streams() && bytes > memory.Limit)
  {
    throw DoesNotStreamError("read", m_Path, bytes, memory.Limit);
  }
  if (m_Header.StreamsIfDecompressed && m_PathOfParts.empty())
  {
    m_PathOfParts = DecompressImage(m_Path, m_Decompressed.emplace(place).GetPath());
  }
  else if (m_Header.Streams)
  {
    m_PathOfParts = m_Path;
    ReadPart(LastPixelOf(m_Header.Axes));
  }
}

void
InputFile::ForEachPart(double bytes, const std::function<void(const AnyImage &)> & visit)
{
  const auto pixelSize = static_cast<double>(BytesPerPixel(m_Header.Format));
  for (const Piece & piece :
       PlanPieces(BoxOf(m_Header.Axes), { [](const Box & box) { return box; }, pixelSize }, std::max(bytes, pixelSize)))
  {
    visit(ReadPart(piece.Input));
  }
}

AnyImage
InputFile::ReadPart(const Box & box)
{
  if (Streams())
  {
    // Reading the header has given them.
    const WarningScope quiet([](const std::string &) {});
    return ReadImagePart(m_PathOfParts, box);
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
