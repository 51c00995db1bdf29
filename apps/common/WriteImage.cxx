// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/WriteImage.h"

#include "common/IsolatedWrite.h"
#include "common/Messages.h"
#include "common/ReadImage.h"

#include "itkImageIOFactory.h"

#include <algorithm>
#include <cmath>
#include <iostream>

// ITK's writers drop axes, change types and ignore a full disk without a word, so every file is read back.
namespace itk::ocl::apps
{
namespace
{
namespace fs = std::filesystem;

ImageIOBase::Pointer
CreateWriter(const fs::path & path)
{
  auto io = ImageIOFactory::CreateImageIO(path.c_str(), IOFileModeEnum::WriteMode);
  if (!io)
  {
    throw std::runtime_error("cannot write " + Quote(path) +
                             ": ITK knows no format with that extension; use .mha, .nii.gz or .nrrd, for example");
  }
  // Its header holds the full path of its data file, which would be the staging folder's.
  if (io->GetNameOfClass() == std::string("StimulateImageIO"))
  {
    throw std::runtime_error("cannot write " + Quote(path) + ": Stimulate files can only be read; use .mha or .nrrd");
  }
  return io;
}

void
WriteFile(const AnyImage & image, const fs::path & path, bool compress)
{
  const auto    io = CreateWriter(path);
  const Grid &  grid = image.GetGrid();
  ImageIORegion region(grid.size());
  io->SetNumberOfDimensions(grid.size());
  for (unsigned int i = 0; i < grid.size(); ++i)
  {
    region.SetSize(i, grid[i].Size);
    io->SetDimensions(i, grid[i].Size);
    io->SetSpacing(i, grid[i].Spacing);
    io->SetOrigin(i, grid[i].Origin);
    io->SetDirection(i, grid[i].Direction);
  }
  io->SetIORegion(region);
  io->SetComponentType(ToIOComponent(image.GetPixelFormat().Type));
  io->SetNumberOfComponents(image.GetPixelFormat().Components);
  io->SetPixelType(image.GetPixelFormat().Kind);
  io->SetFileName(path.string());
  if (compress)
  {
    io->UseCompressionOn();
  }
  io->Write(image.GetBuffer());
}

/** Returns what the file holds. Throws std::system_error when the storage is at fault. */
AnyImage
WriteAndReadBack(const AnyImage & image, const OutputFolder & folder, const fs::path & name, bool compress = false)
{
  const fs::path    staged = folder.GetStagingPath() / name;
  const std::string failure = "cannot write " + Quote(folder.GetPath() / name);
  try
  {
    WriteInChildProcess([&] {
      // MetaIO takes a % anywhere in the path for a pattern of slice numbers.
      fs::current_path(folder.GetStagingPath());
      WriteFile(image, name, compress);
    });
    AnyImage stored = ReadImage(staged);
    if (stored.GetNumberOfPixels() != image.GetNumberOfPixels())
    {
      throw std::runtime_error("the file holds " + FormatSize(stored.GetGrid()) + " pixels");
    }
    return stored;
  }
  catch (const std::system_error & error)
  {
    throw std::system_error(error.code(), failure);
  }
  catch (const std::exception & error)
  {
    throw std::runtime_error(failure + ": " + DescribeError(error));
  }
}

/** A small image of the given kind, whose values use the whole width of the type. */
AnyImage
MakeSample(Grid grid, const PixelFormat & format)
{
  for (Axis & axis : grid)
  {
    // The JPEG 2000 writer needs 32 pixels a side.
    axis.Size = std::min<std::size_t>(axis.Size, &axis - grid.data() < 2 ? 32 : 2);
  }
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
FormatHolds(const fs::path & path, const Grid & grid, const PixelFormat & format)
{
  const bool         isLossy = CreateWriter(path)->GetNameOfClass() == std::string("JPEGImageIO");
  const AnyImage     sample = MakeSample(grid, format);
  const OutputFolder scratch(path.parent_path());
  try
  {
    const AnyImage stored = WriteAndReadBack(sample, scratch, path.filename());
    return isLossy ? stored.GetSizeInBytes() == sample.GetSizeInBytes() : HaveEqualValues(sample, stored);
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

void
WarnOfLostGeometry(const Grid & written, const Grid & stored, const fs::path & path)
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

  static bool hasWarned = false;
  if (!hasWarned && !(keepsSpacing && keepsOrigin && keepsDirection))
  {
    hasWarned = true;
    std::cerr << "warning: the format of " << Quote(path) << " loses the image's "
              << (!keepsDirection ? "direction"
                  : !keepsSpacing ? "spacing"
                                  : "origin")
              << "; .mha and .nrrd keep it\n";
  }
}
} // namespace

void
RequireWritable(const fs::path & path, const Grid & grid, const PixelFormat & format)
{
  if (!FormatHolds(path, grid, format))
  {
    const std::string components = format.Components > 1 ? std::to_string(format.Components) + " x " : "";
    throw std::runtime_error("cannot write " + Quote(path) + ": its format does not hold " + FormatSize(grid) +
                             " pixels of " + components + NameOf(format.Type) +
                             "; choose another pixel type, or a format such as .mha or .nrrd");
  }
}

void
WriteImage(const AnyImage & image, OutputFolder & folder, const fs::path & name, bool compress)
{
  const fs::path path = folder.GetPath() / name;
  RequireWritable(path, image.GetGrid(), image.GetPixelFormat());
  WarnOfLostGeometry(image.GetGrid(), WriteAndReadBack(image, folder, name, compress).GetGrid(), path);
}

void
WriteImage(const AnyImage & image, const fs::path & path, const PathList & inputs)
{
  OutputFolder folder(path.parent_path());
  WriteImage(image, folder, path.filename());
  folder.Commit(inputs);
}
} // namespace itk::ocl::apps
