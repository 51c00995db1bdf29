// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/FormatTrials.h"

#include "io/HostMemory.h"
#include "io/Messages.h"
#include "io/ReadImage.h"
#include "io/Warnings.h"
#include "io/WriteFile.h"

#include <algorithm>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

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
} // namespace

bool
FormatPasses(const std::function<bool()> & trial)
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
IsLossy(const fs::path & path)
{
  return CreateWriter(path)->GetNameOfClass() == std::string("JPEGImageIO");
}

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
      ReadBackQuietly(file, [&] { stored = ReadImage(file); });
    });
    RequireAllPixels(grid, stored.GetGrid());
    return isLossy ? stored.GetSizeInBytes() == sample.GetSizeInBytes() : HaveEqualValues(sample, stored);
  });
  if (holds)
  {
    scratch.RequireReplaceable(PathList());
  }
  return holds;
}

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
} // namespace itk::ocl::io
