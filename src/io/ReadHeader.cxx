// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ReadHeader.h"

#include "detail/itkOclScalarTypes.h"
#include "io/Completeness.h"
#include "io/DicomFile.h"
#include "io/HeaderAllowance.h"
#include "io/ImageLimits.h"
#include "io/Messages.h"
#include "io/TextHeader.h"
#include "io/Warnings.h"
#include "io/formats/CreateImageIO.h"

#include "itkMetaDataObject.h"
#include "vnl/algo/vnl_determinant.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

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
} // namespace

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
} // namespace itk::ocl::io
