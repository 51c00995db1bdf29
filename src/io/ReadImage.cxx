// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ReadImage.h"

#include "elastix/files/FieldFile.h"
#include "elastix/files/TextFile.h"
#include "io/Completeness.h"
#include "io/DicomSeries.h"
#include "io/ForkServer.h"
#include "io/HostMemory.h"
#include "io/ItkImages.h"
#include "io/Messages.h"
#include "io/ReadHeader.h"
#include "io/ReadableName.h"
#include "io/TextHeader.h"
#include "io/Warnings.h"
#include "io/formats/NrrdData.h"
#include "io/formats/nifti/Nifti2ImageIO.h"

#include "itkMetaImageIO.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string_view>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

void
RequireReadable(const fs::path & path)
{
  if (access(path.c_str(), R_OK) != 0)
  {
    throw std::runtime_error(std::generic_category().message(errno) + "; check the path and its permissions");
  }
  if (fs::is_directory(path))
  {
    return;
  }
  if (!fs::is_regular_file(path))
  {
    throw std::runtime_error("it is not a regular file; save the image to one first");
  }
  if (fs::is_empty(path))
  {
    throw std::runtime_error("the file is empty; copy or export it again");
  }
}

bool
ReadsAnyBox(ImageIOBase & io)
{
  if (const auto nrrd = NrrdData::Find(io))
  {
    return !nrrd->IsCompressed();
  }
  if (auto * const metaIO = dynamic_cast<MetaImageIO *>(&io))
  {
    // ITK also claims to stream text, lists of files, and pixels that are counted from the end of the file.
    const MetaImage & meta = *metaIO->GetMetaImagePointer();
    const std::string data = meta.ElementDataFileName();
    std::error_code   missing;
    const bool        isOneFile = data == "LOCAL" || data == "Local" || data == "local" ||
                           fs::is_regular_file(fs::path(io.GetFileName()).parent_path() / data, missing);
    if (!isOneFile || !meta.BinaryData() || meta.HeaderSize() < 0)
    {
      return false;
    }
  }
  // Some readers round a request up to whole tiles.
  io.SetUseStreamedReading(true);
  const ImageIORegion pixel = ToIORegion(Box(Box::SizeType::Filled(1)), io.GetNumberOfDimensions());
  return io.CanStreamRead() && io.GenerateStreamableReadRegionFromRequestedRegion(pixel) == pixel;
}

/** Marks the last value, reads, and returns a bit for each byte of that value that still equals the mark. */
unsigned int
ReadPixelsOverMark(ImageIOBase & io, const Box & box, AnyImage & image, std::byte mark)
{
  io.SetIORegion(ToIORegion(box, io.GetNumberOfDimensions()));

  const std::size_t valueSize = SizeOf(image.GetPixelFormat().Type);
  std::byte * const lastValue = image.GetBuffer() + image.GetSizeInBytes() - valueSize;
  std::fill_n(lastValue, valueSize, mark);
  try
  {
    errno = 0;
    io.Read(image.GetBuffer());
  }
  catch (const ExceptionObject & error)
  {
    if (errno == ENOMEM || IsMemoryError(error))
    {
      throw MakeHostMemoryError(static_cast<double>(image.GetSizeInBytes()), "the reader's own copy of the pixels");
    }
    throw DamagedFileError(ReasonOf(error));
  }

  unsigned int marked = 0;
  for (std::size_t i = 0; i < valueSize; ++i)
  {
    marked |= lastValue[i] == mark ? 1U << i : 0U;
  }
  return marked;
}

/** An empty `part` stands for the whole. */
AnyImage
ReadFile(const fs::path & path, const Box & part)
{
  const auto    io = ReadHeader(path);
  const AnyGrid grid = ReadGrid(*io);
  const Box     box = part.GetNumberOfPixels() > 0 ? part : BoxOf(grid);
  if (!BoxOf(grid).IsInside(box))
  {
    throw std::runtime_error("it has changed since it was opened; run the command again");
  }
  const AnyGrid     cropped = CropGrid(grid, box);
  const PixelFormat format = ReadPixelFormat(*io);
  RequireCompleteFile(*io);
  RequireHostMemory(CountBytes(cropped, format), DescribePixels(cropped, format));
  AnyImage image(cropped, format);
  if (const auto nrrd = box != BoxOf(grid) ? NrrdData::Find(*io) : std::nullopt)
  {
    nrrd->Read(BoxOf(grid), box, image);
    return image;
  }

  // Many readers just stop where the data stops. The mark may also be real data, which a second mark tells apart.
  constexpr std::byte mark{ 0xA7 };
  const unsigned int  suspect = ReadPixelsOverMark(*io, box, image, mark);
  RequireNoReportOfDamage(TakePrintedOutput());
  if (suspect != 0 && (suspect & ReadPixelsOverMark(*ReadHeader(path), box, image, ~mark)) != 0)
  {
    throw DamagedFileError("the pixel data ends early");
  }
  return image;
}

AnyImage
ReadWhole(const fs::path & path)
{
  const auto readFile = [](const fs::path & file) { return ReadFile(file, {}); };
  AnyImage   image = fs::is_directory(path) ? ReadDicomSeries(path, readFile) : readFile(path);
  RequireUsable(image.GetGrid());
  return image;
}

ImageHeader
DescribeFile(const fs::path & file)
{
  const auto io = ReadHeader(file);
  RequireNoReportOfDamage(TakePrintedOutput());
  const bool streams = ReadsAnyBox(*io);
  return { ReadGrid(*io),
           ReadPixelFormat(*io),
           streams,
           !streams && (dynamic_cast<Nifti2ImageIO *>(io.GetPointer()) || NrrdData::Find(*io)) };
}

fs::path
DecompressFile(const fs::path & file, const fs::path & folder)
{
  const auto         io = ReadHeader(file);
  const auto * const nifti = dynamic_cast<const Nifti2ImageIO *>(io.GetPointer());
  fs::path           copy = nifti ? nifti->Decompress(folder) : NrrdData::Find(*io).value().Decompress(folder);
  ReadFile(copy, LastPixelOf(ReadGrid(*io)));
  return copy;
}

FieldImage
ReadField(const fs::path & file)
{
  const ImageHeader header = DescribeFile(file);
  if (header.Streams)
  {
    ReadFile(file, LastPixelOf(header.Axes));
  }
  const auto io = ReadHeader(file);
  RequireCompleteFile(*io);
  elx::StoredField field;
  try
  {
    field = elx::ReadField(*io);
  }
  catch (const ExceptionObject & error)
  {
    throw DamagedFileError(ReasonOf(error));
  }
  RequireNoReportOfDamage(TakePrintedOutput());
  auto              fields = ReadTextHeader(file);
  const std::string space = fields["space"];
  if (fields.count("measurementframe") == 0 &&
      (space == "ras" || space == "las" || space.find("anterior") != std::string::npos))
  {
    Warn("its space is " + space +
         ", but its vectors are taken to be in LPS, as ITK takes them; if they are in that "
         "space, add \"measurement frame: (1,0,0) (0,1,0) (0,0,1)\" to its header");
  }
  auto * const plane = dynamic_cast<Image<Vector<double, 2>, 2> *>(field.Vectors.GetPointer());
  return { plane ? FromItkImage(*plane) : FromItkImage(static_cast<Image<Vector<double, 3>, 3> &>(*field.Vectors)),
           field.Kind };
}

/** Calls the reader in isolation, and names the file in any error or warning. */
template <typename TReader, typename... TMore>
auto
CallReader(TReader reader, const fs::path & path, const TMore &... more)
{
  const std::string  failure = "cannot read " + Quote(path) + ": ";
  const WarningScope naming([&](const std::string & warning) { Warn(Quote(path) + ": " + warning); });
  try
  {
    RequireReadable(path);
    ReadTextHeader(path);
    return CallIsolated(reader, ReadableName(path).Get(), more...);
  }
  catch (const ChannelClosed &)
  {
    throw std::runtime_error(failure + DamagedFileError("ITK's reader crashed on it").what());
  }
  catch (const std::exception & error)
  {
    if (IsMemoryError(error))
    {
      throw HostMemoryError(failure + DescribeError(error));
    }
    throw std::runtime_error(failure + DescribeError(error));
  }
}

/** Empty unless the file is one slice of a DICOM series. */
std::string
AdviseWholeSeries(const fs::path & file)
{
  try
  {
    if (fs::is_regular_file(file) && (DicomFile::HasMark(file) || elx::ExtensionOf(file) == ".dcm") &&
        CallIsolated(IsSliceOfSeries, file))
    {
      return Quote(file) + " is only one slice of a DICOM series; for the volume, give its folder " +
             Quote(file.has_parent_path() ? file.parent_path() : ".");
    }
  }
  catch (const std::runtime_error &)
  {
    // The other files of its folder need not be sound.
  }
  return "";
}

void
WarnOfSingleSlice(const fs::path & file, const AnyGrid & grid)
{
  if (const std::string advice = grid.size() == 3 && grid[2].Size == 1 ? AdviseWholeSeries(file) : ""; !advice.empty())
  {
    Warn(advice);
  }
}
} // namespace

AnyImage
ReadImage(const fs::path & path)
{
  AnyImage image = CallReader(ReadWhole, path);
  WarnOfSingleSlice(path, image.GetGrid());
  return image;
}

void
RequireWholeSeries(const fs::path & file)
{
  if (const std::string advice = AdviseWholeSeries(file); !advice.empty())
  {
    throw std::runtime_error(advice);
  }
}

ImageHeader
ReadImageHeader(const fs::path & file)
{
  ImageHeader header = CallReader(DescribeFile, file);
  WarnOfSingleSlice(file, header.Axes);
  return header;
}

AnyGrid
VerifyImage(const fs::path & path)
{
  return CallReader(
    +[](const fs::path & name) { return AnyGrid(ReadWhole(name).GetGrid()); }, path);
}

FieldImage
ReadFieldImage(const fs::path & file)
{
  return CallReader(ReadField, file);
}

AnyImage
ReadImagePart(const fs::path & file, const Box & box)
{
  return CallReader(ReadFile, file, box);
}

fs::path
DecompressImage(const fs::path & file, const fs::path & folder)
{
  return CallReader(DecompressFile, file, fs::absolute(folder));
}

std::size_t
ChecksumOf(const AnyImage & image)
{
  return std::hash<std::string_view>()({ reinterpret_cast<const char *>(image.GetBuffer()), image.GetSizeInBytes() });
}

std::size_t
ReadChecksum(const fs::path & file, const Box & box)
{
  return CallReader(
    +[](const fs::path & name, const Box & part) { return ChecksumOf(ReadFile(name, part)); }, file, box);
}
} // namespace itk::ocl::io
