// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/WriteFile.h"

#include "detail/itkOclScalarTypes.h"
#include "elastix/files/TextFile.h"
#include "io/ForkServer.h"
#include "io/HostMemory.h"
#include "io/Messages.h"
#include "io/RawFile.h"
#include "io/ReadImage.h"
#include "io/Warnings.h"
#include "io/formats/CreateImageIO.h"
#include "io/formats/GridImageIO.h"
#include "io/formats/NrrdData.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cmath>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

ImageIOBase::Pointer
PrepareWriter(const fs::path & name, const AnyGrid & grid, const PixelFormat & format, const Box & box, bool compress)
{
  auto io = CreateWriter(name);
  DescribeImage(*io, grid, format);
  io->SetIORegion(ToIORegion(box, grid.size()));
  io->SetUseStreamedWriting(box != BoxOf(grid));
  io->SetFileName(name.string());
  if (compress)
  {
    io->UseCompressionOn();
  }
  return io;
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

/** Calls write() in the file's folder, and finds the true cause of a failure. */
void
RunWriter(const fs::path & file, double bytes, const std::function<void()> & write)
{
  // MetaIO takes a % anywhere in the path for a pattern of slice numbers.
  const WorkingFolder scope(file.parent_path());
  try
  {
    errno = 0;
    write();
  }
  catch (const ExceptionObject & error)
  {
    RequireNoStorageError();
    if (errno == ENOMEM || IsMemoryError(error))
    {
      throw MakeHostMemoryError(bytes, "the writer's own copy of the pixels");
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

void
WriteFromImage(const AnyImage & image, const AnyGrid & grid, const Box & box, const fs::path & file, bool compress)
{
  RunWriter(file, static_cast<double>(image.GetSizeInBytes()), [&] {
    PrepareWriter(file.filename(), grid, image.GetPixelFormat(), box, compress)->Write(image.GetBuffer());
  });
}

void
WriteFromRawFile(const fs::path &    raw,
                 const AnyGrid &     grid,
                 const PixelFormat & format,
                 const fs::path &    file,
                 bool                compress)
{
  const RawFile          source(raw, RawFile::Open);
  std::vector<std::byte> block;
  const PixelSource      pixels = [&](std::size_t offset, std::size_t size) {
    block.resize(size);
    if (source.ReadAt(offset, block.data(), size) < size)
    {
      throw std::runtime_error("its temporary file has lost pixels; check the disk");
    }
    return block.data();
  };

  RunWriter(file, 0, [&] {
    const auto io = PrepareWriter(file.filename(), grid, format, BoxOf(grid), compress);
    if (auto * const own = dynamic_cast<GridImageIO *>(io.GetPointer()))
    {
      own->WriteFrom(pixels);
      return;
    }
    const Box pixel(Box::SizeType::Filled(1));
    PrepareWriter(file.filename(), CropGrid(grid, pixel), format, pixel, compress)
      ->Write(pixels(0, BytesPerPixel(format)));
    ExpandNrrd(file.filename(), grid, format, pixels);
  });
}

bool
HasOwnWriter(const fs::path & path)
{
  return dynamic_cast<GridImageIO *>(CreateImageIO(path, IOFileModeEnum::WriteMode).GetPointer()) != nullptr;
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

void
WritePartOfFile(const AnyImage & image, const AnyGrid & grid, const Box & box, const fs::path & file)
{
  CallIsolated(WriteFromImage, image, grid, box, file, false);
}

void
WriteWholeFile(const AnyImage & image, const fs::path & file, bool compress)
{
  CallIsolated(WriteFromImage, image, image.GetGrid(), BoxOf(image.GetGrid()), file, compress);
}

bool
ConvertsRawFiles(const fs::path & path)
{
  return HasOwnWriter(path) || CreateWriter(path)->GetNameOfClass() == std::string("NrrdImageIO");
}

void
ConvertRawFile(const fs::path &    raw,
               const AnyGrid &     grid,
               const PixelFormat & format,
               const fs::path &    file,
               bool                compress)
{
  CallIsolated(WriteFromRawFile, raw, grid, format, file, compress);
}

void
ReadBackQuietly(const fs::path & file, const std::function<void()> & read)
{
  const WarningScope quiet([](const std::string &) {});
  try
  {
    read();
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

AnyGrid
ReadBackGrid(const fs::path & path)
{
  AnyGrid grid;
  ReadBackQuietly(path, [&] { grid = HasOwnWriter(path) ? ReadImageHeader(path).Axes : VerifyImage(path); });
  return grid;
}

void
RequireAllPixels(const AnyGrid & written, const AnyGrid & stored)
{
  if (BoxOf(stored).GetNumberOfPixels() != BoxOf(written).GetNumberOfPixels())
  {
    throw std::runtime_error("the file holds " + FormatSize(stored) + " pixels");
  }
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
         (elx::ExtensionOf(path) == ".dcm" ? ", and so does a DICOM series, which a name that ends in / gets" : ""));
  }
}
} // namespace itk::ocl::io
