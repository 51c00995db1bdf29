// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/DicomSeries.h"

#include "itkGDCMSeriesFileNames.h"
#include "vnl/vnl_vector_fixed.h"

#include <stdexcept>

namespace itk::ocl::io
{
namespace
{
constexpr unsigned int sliceAxis = 2;

vnl_vector_fixed<double, 3>
PositionOf(const AnyImage & slice)
{
  const AnyGrid & grid = slice.GetGrid();
  return { grid.at(0).Origin, grid.at(1).Origin, grid.at(2).Origin };
}
} // namespace

std::vector<std::string>
ListDicomSeries(const std::filesystem::path & folder)
{
  const auto scanner = GDCMSeriesFileNames::New();
  scanner->SetDirectory(folder.string());
  const std::vector<std::string> series = scanner->GetSeriesUIDs();
  if (series.empty())
  {
    throw std::runtime_error("it is a folder that holds no DICOM series; name an image file");
  }
  if (series.size() > 1)
  {
    throw std::runtime_error("the folder holds " + std::to_string(series.size()) +
                             " DICOM series; give each a folder of its own");
  }
  return scanner->GetFileNames(series.front());
}

AnyImage
StackSlices(const std::vector<AnyImage> & slices)
{
  // Positions are stored as decimal text, so they are not exact.
  constexpr double positionTolerance = 0.05;

  const AnyImage & first = slices.front();
  const auto       step = (PositionOf(slices.back()) - PositionOf(first)) / static_cast<double>(slices.size() - 1);
  PixelFormat      format = first.GetPixelFormat();
  for (std::size_t i = 0; i < slices.size(); ++i)
  {
    const AnyImage & slice = slices[i];
    if (slice.GetGrid()[sliceAxis].Size != 1 || FormatSize(slice.GetGrid()) != FormatSize(first.GetGrid()) ||
        slice.GetPixelFormat().Components != format.Components)
    {
      throw std::runtime_error("its DICOM files are not single slices of one size; name one file");
    }
    const auto misplacement = PositionOf(slice) - PositionOf(first) - step * static_cast<double>(i);
    if (misplacement.magnitude() >= positionTolerance * step.magnitude())
    {
      throw std::runtime_error("its DICOM slices are not evenly spaced; look for a missing or repeated slice");
    }
    // Each slice has its own rescaling, and ITK chooses the type from that.
    if (slice.GetPixelFormat().Type != format.Type)
    {
      format.Type = ScalarType::Float64;
    }
  }

  // With a tilted gantry the step is not normal to the slices, and the direction matrix holds the shear.
  const auto direction = step / step.magnitude();
  AnyGrid    grid = first.GetGrid();
  grid[sliceAxis] = { slices.size(), step.magnitude(), grid[sliceAxis].Origin, { direction.begin(), direction.end() } };

  AnyImage    volume(grid, format);
  std::byte * target = volume.GetBuffer();
  for (const AnyImage & slice : slices)
  {
    const std::size_t values = slice.GetNumberOfPixels() * format.Components;
    ConvertValues(slice.GetBuffer(), { slice.GetPixelFormat().Type }, target, { format.Type }, values);
    target += values * SizeOf(format.Type);
  }
  return volume;
}
} // namespace itk::ocl::io
