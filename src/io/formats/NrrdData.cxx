// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/NrrdData.h"

#include "io/Completeness.h"
#include "io/DetachedHeader.h"
#include "io/TextHeader.h"
#include "io/formats/GzipReader.h"
#include "io/formats/GzipWriter.h"

#include "itkByteSwapper.h"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <fstream>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

/** Reads the lines before the empty one, and returns where the bytes after that start. */
std::uint64_t
ReadHeaderLines(const fs::path & file, std::vector<std::string> & lines)
{
  std::ifstream text(file, std::ios::binary);
  for (std::string line; itksys::SystemTools::GetLineFromStream(text, line) && !line.empty();)
  {
    lines.push_back(line);
  }
  return text.good() ? static_cast<std::uint64_t>(text.tellg()) : fs::file_size(file);
}

bool
SetsField(const std::string & line, const std::string & name)
{
  return itksys::SystemTools::LowerCase(line).rfind(name + ": ", 0) == 0;
}

/** Otherwise ITK's reader moves the axis of the components to the front, or drops a tensor's mask. */
bool
HasComponentsTogether(const ImageIOBase & io, std::map<std::string, std::string> & fields)
{
  const std::string         firstKind = fields["kinds"].substr(0, fields["kinds"].find_first_of(" \t"));
  const std::vector<double> sizes = SplitNumbers(fields["sizes"]);
  return sizes.size() == io.GetNumberOfDimensions() ||
         (sizes.front() == io.GetNumberOfComponents() && firstKind != "domain" && firstKind != "space" &&
          firstKind != "time" && firstKind != "???" && firstKind != "none");
}
} // namespace

std::optional<NrrdData>
NrrdData::Find(const ImageIOBase & io)
{
  if (io.GetNameOfClass() != std::string("NrrdImageIO"))
  {
    return std::nullopt;
  }
  const fs::path file = io.GetFileName();
  auto           fields = ReadTextHeader(file);
  const auto     numberOf = [&fields](const char * key) { return SplitNumbers(fields[key] + " 0").at(0); };
  const auto     detached = DetachedHeader::Read(file);

  NrrdData data;
  data.m_IsCompressed = fields["encoding"] == "gz" || fields["encoding"] == "gzip";
  if ((!data.m_IsCompressed && fields["encoding"] != "raw") || numberOf("lineskip") != 0 ||
      !HasComponentsTogether(io, fields) ||
      (fields.count("datafile") > 0 && (!detached || detached->GetDataFiles().size() != 1)))
  {
    return std::nullopt;
  }
  const std::uint64_t headerSize = ReadHeaderLines(file, data.m_HeaderLines);
  data.m_File = detached ? detached->GetDataFiles().front() : file;
  data.m_Start = detached ? 0 : headerSize;
  data.m_ByteSkip = static_cast<std::int64_t>(numberOf("byteskip"));
  data.m_IsSwapped = fields["endian"] == (ByteSwapper<int>::SystemIsBigEndian() ? "little" : "big");
  return data;
}

void
NrrdData::Read(const Box & whole, const Box & box, AnyImage & part) const
{
  const RawFile       file(m_File, RawFile::Open);
  const std::size_t   pixelSize = BytesPerPixel(part.GetPixelFormat());
  const std::uint64_t size = whole.GetNumberOfPixels() * pixelSize;
  const std::uint64_t start = m_ByteSkip < 0 ? std::max(file.GetSize(), m_Start + size) - size : m_Start + m_ByteSkip;
  ForEachRun(whole, box, pixelSize, [&](std::size_t inFile, std::size_t inPart, std::size_t bytes) {
    if (file.ReadAt(start + inFile, part.GetBuffer() + inPart, bytes) < bytes)
    {
      throw DamagedFileError("the pixel data ends early");
    }
  });
  const std::size_t valueSize = SizeOf(part.GetPixelFormat().Type);
  for (std::size_t first = 0, end = m_IsSwapped ? part.GetSizeInBytes() : 0; first < end; first += valueSize)
  {
    std::reverse(part.GetBuffer() + first, part.GetBuffer() + first + valueSize);
  }
}

fs::path
NrrdData::Decompress(const fs::path & folder) const
{
  std::string header;
  for (const std::string & line : m_HeaderLines)
  {
    if (!SetsField(line, "data file") && !SetsField(line, "datafile"))
    {
      header += (SetsField(line, "encoding") ? "encoding: raw" : line) + '\n';
    }
  }
  header += '\n';

  fs::path name = folder / "decompressed.nrrd";
  RawFile  copy(name, RawFile::Create);
  copy.WriteAt(0, header.data(), header.size());
  GzipReader(m_File, m_Start).CopyTo(copy, header.size());
  copy.Close();
  return name;
}

void
ExpandNrrd(const fs::path & file, const AnyGrid & grid, const PixelFormat & format, const PixelSource & pixels)
{
  const bool               compresses = ReadTextHeader(file)["encoding"] != "raw";
  const auto               detached = DetachedHeader::Read(file);
  std::vector<std::string> lines;
  ReadHeaderLines(file, lines);

  std::string header;
  for (std::string & line : lines)
  {
    if (SetsField(line, "sizes"))
    {
      // Each axis of the grid is a " 1", after the number of components.
      line.resize(line.size() - 2 * grid.size());
      for (const Axis & axis : grid)
      {
        line += ' ' + std::to_string(axis.Size);
      }
    }
    header += line + '\n';
  }
  if (detached)
  {
    GzipWriter(file, false, header).Close();
  }

  GzipWriter        data(detached ? detached->GetDataFiles().front() : file, compresses, detached ? "" : header + '\n');
  const std::size_t size = BoxOf(grid).GetNumberOfPixels() * BytesPerPixel(format);
  for (std::size_t done = 0; done < size; done += PixelsPerBlock(1))
  {
    const std::size_t count = std::min(PixelsPerBlock(1), size - done);
    data.Write(pixels(done, count), count);
  }
  data.Close();
}
} // namespace itk::ocl::io
