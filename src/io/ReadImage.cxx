// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ReadImage.h"

#include "detail/itkOclScalarTypes.h"
#include "elastix/files/FieldFile.h"
#include "elastix/files/TextFile.h"
#include "io/Completeness.h"
#include "io/DicomSeries.h"
#include "io/ForkServer.h"
#include "io/HeaderAllowance.h"
#include "io/ImageLimits.h"
#include "io/ItkImages.h"
#include "io/Messages.h"
#include "io/ReadableName.h"
#include "io/TextHeader.h"
#include "io/Warnings.h"
#include "io/formats/CreateImageIO.h"

#include "itkMetaDataObject.h"
#include "itkMetaImageIO.h"
#include "vnl/algo/vnl_determinant.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <sstream>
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

/** The part of a reader's exception that helps. */
std::string
ReasonOf(const ExceptionObject & error)
{
  // MetaIO ends with a stale errno, and the NRRD library starts with its call stack.
  std::string reason = DescribeError(error);
  reason = reason.substr(0, reason.find(" Reason: "));
  const std::size_t lastCall = reason.rfind("[nrrd] ");
  return lastCall == std::string::npos ? reason : reason.substr(reason.find(": ", lastCall) + 2);
}

/** Returns read(), which may allocate no more than the file can account for. */
template <typename TRead>
auto
ReadWithinAllowance(const fs::path & path, double pixelBytes, const TRead & read)
{
  const HeaderAllowance allowance(path, pixelBytes);
  try
  {
    return read();
  }
  catch (const std::exception & error)
  {
    if (IsMemoryError(error) && MemoryAllowance::IsAnyInForce())
    {
      throw DamagedFileError("its header gives a length that the file cannot hold");
    }
    throw;
  }
}

/** ITK before 2025 reverses x instead of y where a NRRD file's space is left-anterior-superior. */
void
MendNrrdSpace(ImageIOBase & io)
{
  auto               fields = ReadTextHeader(io.GetFileName());
  std::istringstream vectors(fields["spacedirections"]);
  double             agreementInX = 0;
  double             x = 0;
  for (unsigned int axis = 0; axis < io.GetNumberOfDimensions() && vectors.ignore(ImageLimits::LineBytes, '(') >> x;
       ++axis)
  {
    agreementInX += x * io.GetDirection(axis)[0];
  }
  const std::string & space = fields["space"];
  if ((space != "las" && space != "left-anterior-superior" && space != "left anterior superior") || agreementInX >= 0 ||
      io.GetNumberOfDimensions() < 2)
  {
    return;
  }
  Warn("its space is left-anterior-superior, and is read as that; programs built on this version of ITK see it turned "
       "by 180 degrees");
  for (unsigned int axis = 0; axis < io.GetNumberOfDimensions(); ++axis)
  {
    std::vector<double> direction = io.GetDirection(axis);
    direction[0] = -direction[0];
    direction[1] = -direction[1];
    io.SetDirection(axis, direction);
    io.SetOrigin(axis, axis < 2 ? -io.GetOrigin(axis) : io.GetOrigin(axis));
  }
  constexpr const char * frameKey = "NRRD_measurement frame";
  if (std::vector<std::vector<double>> frame; ExposeMetaData(io.GetMetaDataDictionary(), frameKey, frame))
  {
    for (std::vector<double> & column : frame)
    {
      column.at(0) *= -1;
      column.at(1) *= -1;
    }
    EncapsulateMetaData(io.GetMetaDataDictionary(), frameKey, frame);
  }
}

ImageIOBase::Pointer
ReadHeader(const fs::path & path)
{
  // Asked whether it knows a file, ITK's DICOM reader loads all of it.
  const auto   readTags = [&] { return ReadWithinAllowance(path, 0, [&] { return DicomFile::Read(path); }); };
  auto         dicom = DicomFile::HasMark(path) ? readTags() : std::nullopt;
  const double pixelBytes = dicom ? dicom->PixelBytes : 0;
  RequireHostMemory(pixelBytes, "its pixels");

  ImageIOBase::Pointer io;
  try
  {
    ReadWithinAllowance(path, pixelBytes, [&] {
      io = CreateImageIO(path, IOFileModeEnum::ReadMode);
      if (!io && dicom && !dicom->HasPixels)
      {
        throw std::runtime_error("it is a DICOM file in which no pixels are found, so it is truncated or damaged, or "
                                 "is no image; name an image, or the folder of a series");
      }
      if (!io)
      {
        throw std::runtime_error("ITK does not recognise it as an image: it is truncated, misnamed or in an "
                                 "unsupported format; copy it again, or convert it to NIfTI or NRRD");
      }
      io->SetFileName(path.string());
      io->ReadImageInformation();
    });
  }
  catch (const MemoryAllocationError &)
  {
    throw;
  }
  catch (const ExceptionObject & error)
  {
    throw std::runtime_error("its header is truncated, damaged or unsupported (" + ReasonOf(error) +
                             "); mend it, or export the image again");
  }
  RequireRoomForPixels(*io);

  if (io->GetNameOfClass() == std::string("GDCMImageIO") && (dicom || (dicom = readTags())))
  {
    dicom->Mend(*io);
  }
  if (io->GetNameOfClass() == std::string("NrrdImageIO"))
  {
    MendNrrdSpace(*io);
  }
  return io;
}

void
RequireUsable(const AnyGrid & grid)
{
  vnl_matrix<double> direction(grid.size(), grid.size());
  for (unsigned int i = 0; i < grid.size(); ++i)
  {
    if (grid[i].Size == 0 || !std::isnormal(grid[i].Spacing) || !std::isfinite(grid[i].Origin))
    {
      throw std::runtime_error("axis " + std::to_string(i) + " has no valid size, spacing or origin; mend the header");
    }
    if (grid[i].Size > ImageLimits::AxisLength)
    {
      throw std::runtime_error("axis " + std::to_string(i) + " has more than " +
                               std::to_string(ImageLimits::AxisLength) +
                               " pixels, which is the limit; mend the header");
    }
    direction.set_column(i, grid[i].Direction.data());
  }
  if (!direction.is_finite() || vnl_determinant(direction) == 0)
  {
    throw std::runtime_error("its direction matrix has no inverse; mend the header");
  }
}

AnyGrid
ReadGrid(const ImageIOBase & io)
{
  unsigned int dimension = io.GetNumberOfDimensions();
  while (dimension > MaximumDimension && io.GetDimensions(dimension - 1) == 1)
  {
    --dimension;
  }
  if (dimension < 1 || dimension > MaximumDimension)
  {
    throw std::runtime_error("it has " + std::to_string(dimension) + " dimensions, and only 1 to " +
                             std::to_string(MaximumDimension) + " are supported; split it along its last axis");
  }

  AnyGrid grid;
  for (unsigned int i = 0; i < dimension; ++i)
  {
    Axis axis{ io.GetDimensions(i), std::abs(io.GetSpacing(i)), io.GetOrigin(i), io.GetDirection(i) };
    axis.Direction.resize(dimension);
    // As in ImageFileReader, a negative spacing means that the axis points the other way.
    if (io.GetSpacing(i) < 0)
    {
      std::transform(axis.Direction.begin(), axis.Direction.end(), axis.Direction.begin(), std::negate<>());
    }
    grid.push_back(axis);
  }
  RequireUsable(grid);
  return grid;
}

PixelFormat
ReadPixelFormat(const ImageIOBase & io)
{
  if (io.GetNumberOfComponents() < 1 || io.GetNumberOfComponents() > ImageLimits::Components)
  {
    throw std::runtime_error("its pixels have " + std::to_string(io.GetNumberOfComponents()) +
                             " components, and the limit is 1 to " + std::to_string(ImageLimits::Components) +
                             "; mend the header");
  }
  // ITK has a second name for the types as wide as long.
  IOComponentEnum component = io.GetComponentType();
  if (component == IOComponentEnum::LONG || component == IOComponentEnum::ULONG)
  {
    const bool isSigned = component == IOComponentEnum::LONG;
    component = InfoOf(isSigned ? ScalarTypeOf<long>() : ScalarTypeOf<unsigned long>()).ioComponent;
  }
  for (const ScalarType type : GetNumericTypes())
  {
    if (InfoOf(type).ioComponent == component)
    {
      return { type, io.GetNumberOfComponents(), io.GetPixelType() };
    }
  }
  throw std::runtime_error("its pixel type is unknown; mend the header");
}

bool
ReadsAnyBox(ImageIOBase & io)
{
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
  return { ReadGrid(*io), ReadPixelFormat(*io), ReadsAnyBox(*io) };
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
