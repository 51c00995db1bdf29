// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "FormatTest.h"

#include "detail/itkOclScalarTypes.h"
#include "io/Box.h"
#include "io/Warnings.h"
#include "io/formats/CreateImageIO.h"
#include "io/formats/GridImageIO.h"

#include "itkImageIOFactory.h"

#include <cmath>

namespace itk::ocl::apps_test
{
namespace
{
void
Append(Decoded & decoded, const io::Axis & axis)
{
  decoded.Size.push_back(axis.Size);
  decoded.Spacing.push_back(axis.Spacing);
  decoded.Origin.push_back(axis.Origin);
  decoded.Direction.insert(decoded.Direction.end(), axis.Direction.begin(), axis.Direction.end());
}

Decoded
DecodeWith(const ImageIOBase::Pointer & reader, const std::string & file)
{
  Decoded                decoded;
  const io::WarningScope scope([&decoded](const std::string & warning) { decoded.Warnings += warning + '\n'; });
  reader->SetFileName(file);
  reader->ReadImageInformation();
  ImageIORegion region(reader->GetNumberOfDimensions());
  for (unsigned int i = 0; i < region.GetImageDimension(); ++i)
  {
    Append(decoded, { reader->GetDimensions(i), reader->GetSpacing(i), reader->GetOrigin(i), reader->GetDirection(i) });
    region.SetSize(i, reader->GetDimensions(i));
  }
  std::string type = ImageIOBase::GetComponentTypeAsString(reader->GetComponentType());
  type = type.substr(0, type.find("_long", type.find("long")));
  decoded.Format = { FindScalarType(type).value(), reader->GetNumberOfComponents(), reader->GetPixelType() };
  decoded.Bytes.resize(reader->GetImageSizeInBytes(), 'x');
  reader->SetIORegion(region);
  reader->Read(decoded.Bytes.data());
  decoded.Values.resize(reader->GetImageSizeInComponents());
  io::ConvertValues(decoded.Bytes.data(),
                    { decoded.Format.Type },
                    decoded.Values.data(),
                    { ScalarType::Float64 },
                    decoded.Values.size());
  return decoded;
}

void
EncodeWith(const ImageIOBase::Pointer & writer, const io::AnyImage & image, const std::string & file)
{
  const io::AnyGrid & grid = image.GetGrid();
  writer->SetNumberOfDimensions(grid.size());
  for (unsigned int i = 0; i < grid.size(); ++i)
  {
    writer->SetDimensions(i, grid[i].Size);
    writer->SetDirection(i, grid[i].Direction);
    writer->SetOrigin(i, grid[i].Origin);
    writer->SetSpacing(i, grid[i].Spacing);
  }
  writer->SetFileName(file);
  writer->SetPixelType(image.GetPixelFormat().Kind);
  writer->SetNumberOfComponents(image.GetPixelFormat().Components);
  writer->SetComponentType(InfoOf(image.GetPixelFormat().Type).ioComponent);
  writer->SetIORegion(io::ToIORegion(io::BoxOf(grid), grid.size()));
  writer->Write(image.GetBuffer());
}
} // namespace

Decoded
Decode(const std::string & file)
{
  return DecodeWith(io::CreateImageIO(file, IOFileModeEnum::ReadMode), file);
}

Decoded
DecodeWithItk(const std::string & file)
{
  return DecodeWith(ImageIOFactory::CreateImageIO(file.c_str(), IOFileModeEnum::ReadMode), file);
}

std::string
RefusalOf(const std::string & file)
{
  try
  {
    const auto reader = io::CreateImageIO(file, IOFileModeEnum::ReadMode);
    reader->SetFileName(file);
    reader->ReadImageInformation();
    return "no error";
  }
  catch (const std::runtime_error & error)
  {
    return error.what();
  }
}

io::AnyImage
MakeRamp(const std::vector<std::size_t> & size, const io::PixelFormat & format)
{
  io::AnyGrid grid = io::MakePlainGrid(size);
  for (std::size_t i = 0; i < grid.size(); ++i)
  {
    grid[i].Spacing = 0.3 + 0.4 * i;
    grid[i].Origin = i < 3 ? 7.0 - 5.5 * i : 0;
  }
  io::AnyImage image(grid, format);
  for (std::size_t i = 0; i < image.GetSizeInBytes(); ++i)
  {
    // The cleared bit keeps floating-point values finite.
    image.GetBuffer()[i] = static_cast<std::byte>((i * 29 + i / 251) & 0xBF);
  }
  return image;
}

void
Encode(const io::AnyImage & image, const std::string & file, bool compress)
{
  const auto writer = io::CreateImageIO(file, IOFileModeEnum::WriteMode);
  writer->SetUseCompression(compress);
  EncodeWith(writer, image, file);
}

void
EncodeWithItk(const io::AnyImage & image, const std::string & file)
{
  EncodeWith(ImageIOFactory::CreateImageIO(file.c_str(), IOFileModeEnum::WriteMode), image, file);
}

::testing::AssertionResult
Holds(const Decoded & found, const io::AnyImage & expected, double tolerance)
{
  Decoded wanted;
  for (const io::Axis & axis : expected.GetGrid())
  {
    Append(wanted, axis);
  }
  const io::PixelFormat & format = expected.GetPixelFormat();
  if (found.Size != wanted.Size || found.Format.Type != format.Type || found.Format.Components != format.Components)
  {
    return ::testing::AssertionFailure() << "it has " << ::testing::PrintToString(found.Size) << " pixels of "
                                         << found.Format.Components << " x " << InfoOf(found.Format.Type).name;
  }
  if (found.Bytes != std::string_view(reinterpret_cast<const char *>(expected.GetBuffer()), expected.GetSizeInBytes()))
  {
    return ::testing::AssertionFailure() << "the values differ";
  }
  for (const auto part : { &Decoded::Spacing, &Decoded::Origin, &Decoded::Direction })
  {
    if (::testing::AssertionResult result = AreNear(found.*part, wanted.*part, tolerance); !result)
    {
      return result;
    }
  }
  return found.Warnings.empty() ? ::testing::AssertionSuccess() : ::testing::AssertionFailure() << found.Warnings;
}

::testing::AssertionResult
AreNear(const std::vector<double> & found, const std::vector<double> & expected, double tolerance)
{
  const auto isNear = [tolerance](double a, double b) { return std::abs(a - b) <= tolerance * std::abs(b) + 1e-15; };
  if (std::equal(found.begin(), found.end(), expected.begin(), expected.end(), isNear))
  {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << ::testing::PrintToString(found) << " is not "
                                       << ::testing::PrintToString(expected);
}

std::vector<double>
Count(std::size_t count, double step)
{
  std::vector<double> values;
  while (values.size() < count)
  {
    values.push_back(step * values.size());
  }
  return values;
}
} // namespace itk::ocl::apps_test
