// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/ReadImage.h"

#include "common/Completeness.h"
#include "common/DicomSeries.h"
#include "common/ForkServer.h"
#include "common/Messages.h"
#include "common/ReadableName.h"
#include "common/ReaderGuard.h"

#include "itkImageIOFactory.h"
#include "itkImageIOFactoryRegisterManager.h"
#include "itkMetaImageIO.h"
#include "vnl/algo/vnl_determinant.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace itk::ocl::apps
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

ImageIOBase::Pointer
ReadHeader(const fs::path & path)
{
  try
  {
    auto io = ImageIOFactory::CreateImageIO(path.c_str(), IOFileModeEnum::ReadMode);
    if (!io)
    {
      throw std::runtime_error("ITK does not recognise it as an image: it is truncated, misnamed or in an unsupported "
                               "format; copy it again, or convert it to NIfTI or NRRD");
    }
    io->SetFileName(path.string());
    io->ReadImageInformation();
    return io;
  }
  catch (const ExceptionObject & error)
  {
    throw std::runtime_error("its header is truncated, damaged or unsupported (" + ReasonOf(error) +
                             "); mend it, or export the image again");
  }
}

void
RequireUsable(const Grid & grid)
{
  vnl_matrix<double> direction(grid.size(), grid.size());
  for (unsigned int i = 0; i < grid.size(); ++i)
  {
    if (grid[i].Size == 0 || !std::isnormal(grid[i].Spacing) || !std::isfinite(grid[i].Origin))
    {
      throw std::runtime_error("axis " + std::to_string(i) + " has no valid size, spacing or origin; mend the header");
    }
    direction.set_column(i, grid[i].Direction.data());
  }
  if (!direction.is_finite() || vnl_determinant(direction) == 0)
  {
    throw std::runtime_error("its direction matrix has no inverse; mend the header");
  }
}

Grid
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

  Grid grid;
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
  return { FromIOComponent(io.GetComponentType()), io.GetNumberOfComponents(), io.GetPixelType() };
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
    io.Read(image.GetBuffer());
  }
  catch (const ExceptionObject & error)
  {
    throw DamagedFileError(ReasonOf(error));
  }

  unsigned int marked = 0;
  for (std::size_t i = 0; i < valueSize; ++i)
  {
    marked |= lastValue[i] == mark ? 1U << i : 0U;
  }
  return marked;
}

AnyImage
ReadFile(const fs::path & path, ReaderGuard & guard, const std::optional<Box> & part = {})
{
  const auto io = ReadHeader(path);
  const Grid grid = ReadGrid(*io);
  const Box  box = part.value_or(BoxOf(grid));
  if (part && !BoxOf(grid).IsInside(box))
  {
    throw std::runtime_error("it has changed since it was opened; run the command again");
  }
  AnyImage image(CropGrid(grid, box), ReadPixelFormat(*io));
  RequireCompleteFile(*io);

  // Many readers just stop where the data stops. The mark may also be real data, which a second mark tells apart.
  constexpr std::byte mark{ 0xA7 };
  const unsigned int  suspect = ReadPixelsOverMark(*io, box, image, mark);
  RequireNoReportOfDamage(guard.TakeOutput());
  if (suspect != 0 && (suspect & ReadPixelsOverMark(*ReadHeader(path), box, image, ~mark)) != 0)
  {
    throw DamagedFileError("the pixel data ends early");
  }
  return image;
}

AnyImage
ReadFolder(const fs::path & folder, ReaderGuard & guard)
{
  std::vector<AnyImage> slices;
  for (const std::string & file : ListDicomSeries(folder))
  {
    try
    {
      slices.push_back(ReadFile(file, guard));
    }
    catch (const std::exception & error)
    {
      throw std::runtime_error("slice " + Quote(fs::path(file).filename()) + ": " + DescribeError(error));
    }
  }
  return slices.size() == 1 ? std::move(slices.front()) : StackSlices(slices);
}

std::string
DescribeFailure(const fs::path & path, const std::exception & error)
{
  return "cannot read " + Quote(path) + ": " + DescribeError(error);
}

std::string
DescribeCrash(const fs::path & path)
{
  return DescribeFailure(path, DamagedFileError("ITK's reader crashed on it"));
}

/** Calls read(guard), and names the file in any error. */
template <typename TRead>
auto
ReadUnderGuard(const fs::path & path, const TRead & read)
{
  try
  {
    RequireReadable(path);
    ReaderGuard guard(DescribeCrash(path));
    return read(guard);
  }
  catch (const std::exception & error)
  {
    throw std::runtime_error(DescribeFailure(path, error));
  }
}

AnyImage
ReadInOtherProcess(const fs::path & path)
{
  const Channel child = ForkServer::Start([](const Channel & parent) {
    std::optional<AnyImage> image;
    if (parent.SendOutcomeOf([&] { image = ReadImage(parent.ReceiveText()); }) && image)
    {
      parent.SendImage(*image);
    }
  });
  try
  {
    child.SendText(path);
    child.ReceiveOutcome();
    return child.ReceiveImage();
  }
  catch (const ChannelClosed &)
  {
    throw std::runtime_error(DescribeCrash(path));
  }
}
} // namespace

AnyImage
ReadImage(const fs::path & path)
{
  if (ForkServer::IsRunning())
  {
    return ReadInOtherProcess(path);
  }
  return ReadUnderGuard(path, [&](ReaderGuard & guard) {
    return fs::is_directory(path) ? ReadFolder(path, guard) : ReadFile(ReadableName(path).Get(), guard);
  });
}

ImageHeader
ReadImageHeader(const fs::path & file)
{
  return ReadUnderGuard(file, [&](ReaderGuard & guard) {
    const ReadableName name(file);
    const auto         io = ReadHeader(name.Get());
    RequireNoReportOfDamage(guard.TakeOutput());
    return ImageHeader{ ReadGrid(*io), ReadPixelFormat(*io), ReadsAnyBox(*io) };
  });
}

AnyImage
ReadImagePart(const fs::path & file, const Box & box)
{
  return ReadUnderGuard(file, [&](ReaderGuard & guard) { return ReadFile(ReadableName(file).Get(), guard, box); });
}
} // namespace itk::ocl::apps
