// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/PieceWriter.h"

#include "io/FormatTrials.h"
#include "io/ReadImage.h"
#include "io/WriteFile.h"
#include "io/WriteImage.h"

namespace itk::ocl::io
{
namespace fs = std::filesystem;

bool
CanWriteInPieces(const fs::path & path, const AnyGrid & grid, const PixelFormat & format, bool compress)
{
  if (NamesFolder(path))
  {
    return false;
  }
  if (ConvertsRawFiles(path))
  {
    return true;
  }
  const auto io = CreateWriter(path);
  io->SetFileTypeToBinary();
  if (compress || !io->CanStreamWrite())
  {
    return false;
  }
  // Some writers that claim to stream start the file afresh each time it is opened.
  const AnyImage     sample = MakeSample(ShrinkForTrial(grid, format), format);
  const OutputFolder scratch(path.parent_path());
  PieceWriter        writer(scratch, path.filename(), sample.GetGrid(), {}, false);
  return FormatPasses([&] {
    Box rest = BoxOf(sample.GetGrid());
    for (unsigned int axis = 0; axis < grid.size(); ++axis)
    {
      if (rest.GetSize(axis) > 1)
      {
        const auto [lower, upper] = Halve(rest, axis);
        writer.Write(CopyPart(sample, lower), lower);
        rest = upper;
      }
    }
    writer.Write(CopyPart(sample, rest), rest);
    writer.Finish([](double) {});
    return true;
  });
}

PieceWriter::PieceWriter(const OutputFolder & folder, fs::path name, AnyGrid grid, PathList inputs, bool compress)
  : m_Folder(folder)
  , m_Name(std::move(name))
  , m_Grid(std::move(grid))
  , m_Inputs(std::move(inputs))
  , m_Compresses(compress)
{
  // Now, because the pieces may take hours.
  m_Folder.RequireReplaceable(m_Name, m_Inputs);
  if (ConvertsRawFiles(m_Name))
  {
    m_RawFolder.emplace(m_Folder.GetPath());
    WriteInFolder(m_Folder, m_Name, [&](const fs::path &) { m_RawFile.emplace(GetRawPath(), RawFile::Create); });
  }
}

void
PieceWriter::Write(const AnyImage & pixels, const Box & box)
{
  m_Format = pixels.GetPixelFormat();
  WriteInFolder(m_Folder, m_Name, [&](const fs::path & file) {
    if (m_RawFile)
    {
      ForEachRun(
        BoxOf(m_Grid), box, BytesPerPixel(m_Format), [&](std::size_t inFile, std::size_t inPiece, std::size_t bytes) {
          m_RawFile->WriteAt(inFile, pixels.GetBuffer() + inPiece, bytes);
        });
      return;
    }
    WritePartOfFile(pixels, m_Grid, box, file);
    m_Checksums.emplace_back(box, ChecksumOf(pixels));
  });
  if (m_Checksums.size() == 1 && !m_Inputs.empty())
  {
    // The name of a header's data file is known by now.
    m_Folder.RequireReplaceable(m_Inputs);
  }
}

AnyGrid
PieceWriter::Finish(const Progress & progress)
{
  ImageHeader header;
  WriteInFolder(m_Folder, m_Name, [&](const fs::path & file) {
    if (m_RawFile)
    {
      m_RawFile->Close();
      ConvertRawFile(GetRawPath(), m_Grid, m_Format, file, m_Compresses);
      m_RawFolder.reset();
      progress(1);
    }
    ReadBackQuietly(file, [&] { header = ReadImageHeader(file); });
    RequireAllPixels(m_Grid, header.Axes);
    for (const auto & [box, checksum] : m_Checksums)
    {
      std::size_t found = 0;
      ReadBackQuietly(file, [&, &part = box] { found = header.Streams ? ReadChecksum(file, part) : 0; });
      if (found != checksum)
      {
        throw std::runtime_error("the file does not hold what was written to it; check the disk");
      }
      progress(1 / static_cast<double>(m_Checksums.size()));
    }
  });
  return header.Axes;
}
} // namespace itk::ocl::io
