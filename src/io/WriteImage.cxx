// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/WriteImage.h"

#include "detail/itkOclScalarTypes.h"
#include "elastix/files/TextFile.h"
#include "io/ForkServer.h"
#include "io/Messages.h"
#include "io/ReadImage.h"
#include "io/Warnings.h"
#include "io/WriteDicomSeries.h"
#include "io/formats/CreateImageIO.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cmath>

// ITK's writers drop axes, change types and ignore a full disk without a word, so every file is read back.
namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

constexpr const char * OtherFormat = "use a format such as .mha or .nrrd";

ImageIOBase::Pointer
CreateWriter(const fs::path & path)
{
  auto io = CreateImageIO(path, IOFileModeEnum::WriteMode);
  if (!io)
  {
    throw std::runtime_error("cannot write " + Quote(path) +
                             ": ITK knows no format with that extension; use .mha, .nii.gz or .nrrd, for example, or "
                             "end the name with / for a DICOM series");
  }
  // Its header holds the full path of its data file, which would be the temporary folder's.
  if (io->GetNameOfClass() == std::string("StimulateImageIO"))
  {
    throw std::runtime_error("cannot write " + Quote(path) + ": Stimulate files can only be read; use .mha or .nrrd");
  }
  return io;
}

/** `image` holds the pixels of `box`. */
void
WriteWithItk(const AnyImage & image, const AnyGrid & grid, const Box & box, const fs::path & path, bool compress)
{
  const auto io = CreateWriter(path);
  io->SetNumberOfDimensions(grid.size());
  for (unsigned int i = 0; i < grid.size(); ++i)
  {
    io->SetDimensions(i, grid[i].Size);
    io->SetSpacing(i, grid[i].Spacing);
    io->SetOrigin(i, grid[i].Origin);
    io->SetDirection(i, grid[i].Direction);
  }
  io->SetIORegion(ToIORegion(box, grid.size()));
  io->SetUseStreamedWriting(box != BoxOf(grid));
  io->SetComponentType(InfoOf(image.GetPixelFormat().Type).ioComponent);
  io->SetNumberOfComponents(image.GetPixelFormat().Components);
  io->SetPixelType(image.GetPixelFormat().Kind);
  io->SetFileName(path.string());
  if (compress)
  {
    io->UseCompressionOn();
  }
  io->Write(image.GetBuffer());
}

/** Changes the working folder for a while. The old one may be closed to this user, which must not fail the work. */
class WorkingFolder
{
public:
  explicit WorkingFolder(const fs::path & folder) { fs::current_path(folder); }
  ITK_DISALLOW_COPY_AND_MOVE(WorkingFolder);
  ~WorkingFolder() { fs::current_path(m_Old, m_Ignored); }

private:
  std::error_code m_Ignored;
  fs::path        m_Old{ fs::current_path(m_Ignored) };
};

void
WriteFile(const AnyImage & image, const AnyGrid & grid, const Box & box, const fs::path & file, bool compress)
{
  // MetaIO takes a % anywhere in the path for a pattern of slice numbers.
  const WorkingFolder scope(file.parent_path());
  try
  {
    errno = 0;
    WriteWithItk(image, grid, box, file.filename(), compress);
  }
  catch (const ExceptionObject & error)
  {
    RequireNoStorageError();
    if (errno == ENOMEM || IsMemoryError(error))
    {
      throw MakeHostMemoryError(static_cast<double>(image.GetSizeInBytes()), "the writer's own copy of the pixels");
    }
    // MetaIO ends with a stale errno.
    const std::string reason = DescribeError(error);
    throw std::runtime_error("ITK's writer gave up (" + reason.substr(0, reason.find(" Reason: ")) + "); " +
                             OtherFormat);
  }
  catch (...)
  {
    RequireNoStorageError();
    throw;
  }
  RequireNoStorageError();
}

/** Returns read(), which reads a file that has just been written. The reader's warnings are for users' files. */
template <typename TRead>
auto
ReadBackQuietly(const fs::path & file, const TRead & read)
{
  const WarningScope quiet([](const std::string &) {});
  try
  {
    return read();
  }
  catch (const std::runtime_error & error)
  {
    // The temporary name means nothing to the user.
    std::string       reason = error.what();
    const std::string lead = "cannot read " + Quote(file) + ": ";
    if (reason.rfind(lead, 0) != 0)
    {
      throw;
    }
    reason.erase(0, lead.size());
    if (IsMemoryError(error))
    {
      throw HostMemoryError("to read it back, " + reason);
    }
    throw std::runtime_error("what was written cannot be read back: " + reason.substr(0, reason.rfind("; ")) + "; " +
                             OtherFormat);
  }
}

void
WriteWholeFile(const AnyImage & image, const fs::path & file, bool compress = false)
{
  CallIsolated(WriteFile, image, image.GetGrid(), BoxOf(image.GetGrid()), file, compress);
}

void
RequireAllPixels(const AnyImage & written, const AnyGrid & stored)
{
  if (BoxOf(stored).GetNumberOfPixels() != written.GetNumberOfPixels())
  {
    throw std::runtime_error("the file holds " + FormatSize(stored) + " pixels");
  }
}

/** Runs a trial of a format, in which any error but the storage's or the memory's means no. */
template <typename TTrial>
bool
FormatPasses(const TTrial & trial)
{
  const WarningScope quiet([](const std::string &) {});
  try
  {
    return trial();
  }
  catch (const HostMemoryError &)
  {
    throw;
  }
  catch (const std::system_error &)
  {
    throw;
  }
  catch (const std::runtime_error &)
  {
    return false;
  }
}

AnyGrid
ShrinkForTrial(AnyGrid grid, const PixelFormat & format)
{
  for (Axis & axis : grid)
  {
    // The JPEG 2000 writer needs 32 pixels a side.
    axis.Size = std::min<std::size_t>(axis.Size, &axis - grid.data() < 2 && format.Components <= 64 ? 32 : 2);
  }
  return grid;
}

/** Its values use the whole width of the type. */
AnyImage
MakeSample(const AnyGrid & grid, const PixelFormat & format)
{
  AnyImage sample(grid, format);
  for (std::size_t i = 0; i < sample.GetSizeInBytes(); ++i)
  {
    // The cleared bit keeps floating-point values finite.
    sample.GetBuffer()[i] = static_cast<std::byte>((i * 37 + 1) & 0xBF);
  }
  return sample;
}

bool
HaveEqualValues(const AnyImage & written, const AnyImage & stored)
{
  // ITK reads a grey BMP as three equal components.
  const PixelFormat & format = written.GetPixelFormat();
  const PixelFormat & storedFormat = stored.GetPixelFormat();
  const std::size_t   stride = format.Components == 1 ? storedFormat.Components : 1;
  if (format.Components * stride != storedFormat.Components)
  {
    return false;
  }
  std::vector<std::byte> values(written.GetSizeInBytes());
  ConvertValues(stored.GetBuffer(),
                { storedFormat.Type, stride },
                values.data(),
                { format.Type },
                written.GetNumberOfPixels() * format.Components);
  return std::equal(values.begin(), values.end(), written.GetBuffer());
}

bool
IsLossy(const fs::path & path)
{
  return CreateWriter(path)->GetNameOfClass() == std::string("JPEGImageIO");
}

/** Tries an image of that very size. */
bool
FormatHolds(const fs::path & path, const AnyGrid & grid, const PixelFormat & format)
{
  const bool         isLossy = IsLossy(path);
  const AnyImage     sample = MakeSample(grid, format);
  const OutputFolder scratch(path.parent_path());
  scratch.RequireReplaceable(path.filename(), {});
  const bool holds = FormatPasses([&] {
    AnyImage stored;
    WriteInFolder(scratch, path.filename(), [&](const fs::path & file) {
      WriteWholeFile(sample, file);
      stored = ReadBackQuietly(file, [&] { return ReadImage(file); });
    });
    RequireAllPixels(sample, stored.GetGrid());
    return isLossy ? stored.GetSizeInBytes() == sample.GetSizeInBytes() : HaveEqualValues(sample, stored);
  });
  if (holds)
  {
    scratch.RequireReplaceable(PathList());
  }
  return holds;
}

/** Several formats keep a size in 16 bits, or the length of the pixels in 32. */
void
RequireSizeWithinFormat(const fs::path & path, const AnyGrid & grid, const PixelFormat & format)
{
  const std::string failure = "cannot write " + Quote(path) + ": its format does not hold ";
  const std::string writer = CreateWriter(path)->GetNameOfClass();
  if ((writer == "BMPImageIO" || writer == "GDCMImageIO") && CountBytes(grid, format) >= 0x1p32)
  {
    throw std::runtime_error(failure + "4 GiB or more; " + OtherFormat);
  }
  for (std::size_t axis = 0; axis < grid.size(); ++axis)
  {
    if (grid[axis].Size > 0x7FFF && format.Components <= 4)
    {
      AnyGrid thin = grid;
      for (Axis & other : thin)
      {
        other.Size = std::min<std::size_t>(other.Size, &other == &thin[axis] ? 1 << 20 : 2);
      }
      if (!FormatHolds(path, thin, format) && FormatHolds(path, ShrinkForTrial(thin, format), format))
      {
        throw std::runtime_error(failure + std::to_string(grid[axis].Size) + " pixels along an axis; " + OtherFormat);
      }
    }
  }
}

bool
IsDicomName(const fs::path & path)
{
  return elx::ExtensionOf(path) == ".dcm";
}

/** A folder with the extension of another format is a mistake. */
bool
NamesFolder(const fs::path & path)
{
  std::error_code missing;
  return !path.empty() &&
         (!path.has_filename() ||
          (fs::is_directory(path, missing) && (IsDicomName(path) || !CreateImageIO(path, IOFileModeEnum::WriteMode))));
}

bool
GetsSeries(const fs::path & path, const AnyGrid & grid, const PixelFormat & format)
{
  return NamesFolder(path) || (IsDicomName(path) && !FormatHolds(path, ShrinkForTrial(grid, format), format));
}

void
RequireWritableSeries(const fs::path & path, const AnyGrid & grid, const PixelFormat & format)
{
  if (std::error_code missing; fs::is_regular_file(path, missing))
  {
    throw std::runtime_error("cannot write " + Quote(path) +
                             ": it is a file, and this image needs a folder for a DICOM series; remove the file");
  }
  if (path.filename() == "..")
  {
    throw std::runtime_error("cannot write " + Quote(path) + ": end the name with / for a DICOM series");
  }
  WriteInFolder(OutputFolder(path), "", [&](const fs::path &) {
    RequireFitForDicomSeries(grid, format);
    CallIsolated(FindOwnSlices, path);
  });
}

void
WarnOfLostGeometry(const AnyGrid & written, const AnyGrid & stored, const fs::path & path)
{
  // Several formats keep geometry as float or as short decimals.
  const auto isNear = [](double a, double b) { return std::abs(a - b) <= 1e-4 * std::max(std::abs(a), 1.0); };

  bool              keepsSpacing = true;
  bool              keepsOrigin = true;
  bool              keepsDirection = true;
  const std::size_t dimension = std::min(written.size(), stored.size());
  for (std::size_t i = 0; i < dimension; ++i)
  {
    keepsSpacing = keepsSpacing && isNear(written[i].Spacing, stored[i].Spacing);
    keepsOrigin = keepsOrigin && isNear(written[i].Origin, stored[i].Origin);
    keepsDirection = keepsDirection && std::equal(written[i].Direction.data(),
                                                  written[i].Direction.data() + dimension,
                                                  stored[i].Direction.data(),
                                                  isNear);
  }

  static std::atomic<bool> hasWarned{ false };
  if (!(keepsSpacing && keepsOrigin && keepsDirection) && !hasWarned.exchange(true))
  {
    const char * const lost = !keepsDirection ? "direction" : !keepsSpacing ? "spacing" : "origin";
    Warn("the format of " + Quote(path) + " loses the image's " + lost + "; .mha and .nrrd keep it" +
         (IsDicomName(path) ? ", and so does a DICOM series, which a name that ends in / gets" : ""));
  }
}

void
AddSeries(const AnyImage & image, OutputFolder & folder, const fs::path & name, const ImageSources & sources)
{
  const fs::path path = folder.GetPath() / name;
  WriteInFolder(folder, name, [&](const fs::path & temporary) {
    for (const fs::path & slice : CallIsolated(FindOwnSlices, path))
    {
      folder.RemoveOnCommit(name / slice);
    }
    fs::create_directories(temporary);
    const WarningScope naming([&](const std::string & warning) { Warn(Quote(path) + ": " + warning); });
    CallIsolated(WriteDicomSeries, image, temporary, sources);
    RequireAllPixels(image, ReadBackQuietly(temporary, [&] { return VerifyImage(temporary); }));
  });
}
} // namespace

void
WriteInFolder(const OutputFolder & folder, const fs::path & name, const std::function<void(const fs::path &)> & write)
{
  const std::string failure = "cannot write " + Quote(folder.GetPath() / name);
  try
  {
    write(folder.GetTemporaryPath() / name);
  }
  catch (const std::system_error & error)
  {
    throw std::system_error(error.code(), failure);
  }
  catch (const ChannelClosed &)
  {
    throw std::runtime_error(failure + ": ITK's writer crashed on this image; " + OtherFormat);
  }
  catch (const std::exception & error)
  {
    if (IsMemoryError(error))
    {
      throw HostMemoryError(failure + ": " + DescribeError(error));
    }
    throw std::runtime_error(failure + ": " + DescribeError(error));
  }
}

void
RequireWritable(const fs::path & path, const AnyGrid & grid, const PixelFormat & format)
{
  if (GetsSeries(path, grid, format))
  {
    RequireWritableSeries(path, grid, format);
    return;
  }
  if (!FormatHolds(path, ShrinkForTrial(grid, format), format))
  {
    throw std::runtime_error("cannot write " + Quote(path) + ": its format does not hold " +
                             DescribePixels(grid, format) +
                             "; choose another pixel type, or a format such as .mha or .nrrd");
  }
  RequireSizeWithinFormat(path, grid, format);
}

void
RequireLosslessFormat(const fs::path & path)
{
  if (!NamesFolder(path) && IsLossy(path))
  {
    throw std::runtime_error("cannot write " + Quote(path) +
                             ": JPEG would change the labels; use a format such as .png or .nrrd");
  }
}

void
WriteCheckedImage(const AnyImage &     image,
                  OutputFolder &       folder,
                  const fs::path &     name,
                  bool                 compress,
                  const ImageSources & sources)
{
  if (GetsSeries(folder.GetPath() / name, image.GetGrid(), image.GetPixelFormat()))
  {
    AddSeries(image, folder, name, sources);
    return;
  }
  WriteInFolder(folder, name, [&](const fs::path & file) {
    WriteWholeFile(image, file, compress);
    const AnyGrid stored = ReadBackQuietly(file, [&] { return VerifyImage(file); });
    RequireAllPixels(image, stored);
    WarnOfLostGeometry(image.GetGrid(), stored, folder.GetPath() / name);
  });
}

void
WriteImage(const AnyImage &     image,
           OutputFolder &       folder,
           const fs::path &     name,
           bool                 compress,
           const ImageSources & sources)
{
  RequireWritable(folder.GetPath() / name, image.GetGrid(), image.GetPixelFormat());
  WriteCheckedImage(image, folder, name, compress, sources);
}

void
WriteImage(const AnyImage & image, const fs::path & path, const PathList & inputs, const ImageSources & sources)
{
  OutputFolder folder(path.parent_path());
  WriteImage(image, folder, path.filename(), false, sources);
  folder.Commit(inputs);
}

bool
CanWriteInPieces(const fs::path & path, const AnyGrid & grid, const PixelFormat & format)
{
  if (NamesFolder(path))
  {
    return false;
  }
  const auto io = CreateWriter(path);
  io->SetFileTypeToBinary();
  if (!io->CanStreamWrite())
  {
    return false;
  }
  // Some writers that claim to stream start the file afresh each time it is opened.
  const AnyImage sample = MakeSample(ShrinkForTrial(grid, format), format);
  PieceWriter    writer(path, sample.GetGrid(), {});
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
    writer.ReadBack([](double) {});
    return true;
  });
}

PieceWriter::PieceWriter(const fs::path & path, AnyGrid grid, PathList inputs)
  : m_Folder(path.parent_path())
  , m_Name(path.filename())
  , m_Grid(std::move(grid))
  , m_Inputs(std::move(inputs))
{}

void
PieceWriter::Write(const AnyImage & pixels, const Box & box)
{
  WriteInFolder(
    m_Folder, m_Name, [&](const fs::path & file) { CallIsolated(WriteFile, pixels, m_Grid, box, file, false); });
  m_Checksums.emplace_back(box, ChecksumOf(pixels));
  if (m_Checksums.size() == 1 && !m_Inputs.empty())
  {
    // The files' names are known by now, and the rest may take hours.
    m_Folder.RequireReplaceable(m_Inputs);
  }
}

AnyGrid
PieceWriter::ReadBack(const Progress & progress) const
{
  ImageHeader header;
  WriteInFolder(m_Folder, m_Name, [&](const fs::path & file) {
    header = ReadBackQuietly(file, [&] { return ReadImageHeader(file); });
    if (!header.Streams || BoxOf(header.Axes) != BoxOf(m_Grid))
    {
      throw std::runtime_error("the file holds " + FormatSize(header.Axes) + " pixels");
    }
    for (const auto & [box, checksum] : m_Checksums)
    {
      if (ReadBackQuietly(file, [&, &part = box] { return ReadChecksum(file, part); }) != checksum)
      {
        throw std::runtime_error("the file does not hold what was written to it; check the disk");
      }
      progress(1 / static_cast<double>(m_Checksums.size()));
    }
  });
  return header.Axes;
}

void
PieceWriter::Commit(const Progress & progress)
{
  WarnOfLostGeometry(m_Grid, ReadBack(progress), m_Folder.GetPath() / m_Name);
  m_Folder.Commit(m_Inputs);
}
} // namespace itk::ocl::io
