// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "N4Inputs.h"

#include "Voxels.h"
#include "io/Frames.h"
#include "io/Messages.h"
#include "io/ReadImage.h"
#include "io/SameGrid.h"
#include "io/Warnings.h"

#include <fmt/core.h>

#include <algorithm>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
AnyImage
ReadFloats(const std::string & file, PathList & files)
{
  AnyImage        image = ReadImage(file);
  const AnyGrid & grid = image.GetGrid();
  const PathList  own = FilesOfImage(file);
  files.insert(files.end(), own.begin(), own.end());

  const std::string found = Quote(file) + " has " + DescribePixels(grid, image.GetPixelFormat());
  if (image.GetPixelFormat().Components != 1)
  {
    throw std::runtime_error(found + "; give an image with one value for each voxel, such as one of its channels");
  }
  if (CountFrames(grid) > 1)
  {
    throw std::runtime_error(found + "; give a 2D or 3D image, such as one of its frames");
  }
  if (std::count_if(grid.begin(), grid.end(), [](const Axis & axis) { return axis.Size > 1; }) < 2)
  {
    throw std::runtime_error(found + "; give a 2D or 3D image");
  }
  if (image.GetPixelFormat().Type == ScalarType::Float32)
  {
    return image;
  }
  AnyImage floats(grid, { ScalarType::Float32 });
  image.GetComponent(0, ValuesOf(floats));
  return floats;
}

/** Reads a mask or weights. */
AnyImage
ReadCompanion(const std::string & file, const std::string & imageFile, const AnyGrid & grid, PathList & files)
{
  AnyImage companion = ReadFloats(file, files);
  RequireSameGrid(file, companion.GetGrid(), imageFile, grid);

  const float * const first = ValuesOf(companion);
  const float * const end = first + companion.GetNumberOfPixels();
  if (!std::all_of(first, end, [](float value) { return std::isfinite(value) && value >= 0; }))
  {
    throw std::runtime_error(Quote(file) + " has values that are negative or not finite; set them to 0");
  }
  if (std::all_of(first, end, [](float value) { return value == 0; }))
  {
    throw std::runtime_error(Quote(file) + " is 0 everywhere; give one that covers the subject");
  }
  return companion;
}

void
RequireLogarithms(const N4Inputs & inputs, const std::string & file)
{
  const float * const values = ValuesOf(inputs.Image);
  const float * const weights = ValuesOf(inputs.Weights);
  std::size_t         notFinite = 0;
  std::size_t         negative = 0;
  std::size_t         zero = 0;
  float               least = HUGE_VALF;
  float               greatest = 0;
  for (std::size_t voxel = 0, count = inputs.Image.GetNumberOfPixels(); voxel < count; ++voxel)
  {
    if (weights[voxel] > 0)
    {
      notFinite += !std::isfinite(values[voxel]);
      negative += values[voxel] < 0;
      zero += values[voxel] == 0;
      least = std::min(least, values[voxel]);
      greatest = std::max(greatest, values[voxel]);
    }
  }

  const auto describe = [&file](const char * kind, std::size_t count) {
    return fmt::format("{} is {} at {} of the voxels that the field is estimated from, and N4 takes logarithms; leave "
                       "them out with --positive-only or --mask",
                       Quote(file),
                       kind,
                       count);
  };
  if (greatest == 0)
  {
    throw std::runtime_error(Quote(file) +
                             " has no positive value where the field is estimated, and N4 takes "
                             "logarithms; give an image of magnitudes, and a mask that lies on the subject");
  }
  if (notFinite > 0 || negative > 0)
  {
    throw std::runtime_error(notFinite > 0 ? describe("not finite", notFinite) : describe("negative", negative));
  }
  if (least == greatest)
  {
    throw std::runtime_error(Quote(file) +
                             " has only one value where the field is estimated, so it shows no bias; give "
                             "the image of intensities, not a mask");
  }
  if (zero > 0)
  {
    Warn(describe("0", zero) + ", or they count as 1, as in ANTs");
  }
}
} // namespace

N4Inputs::N4Inputs(const N4Files & files, bool positiveOnly)
{
  Image = ReadFloats(files.Image, Files);
  const std::size_t count = Image.GetNumberOfPixels();
  if (!files.Mask.empty())
  {
    Mask = ReadCompanion(files.Mask, files.Image, Image.GetGrid(), Files);
  }
  if (files.Weights.empty())
  {
    Weights = AnyImage(Image.GetGrid(), { ScalarType::Float32 });
    std::fill_n(ValuesOf(Weights), count, 1.0F);
  }
  else
  {
    Weights = ReadCompanion(files.Weights, files.Image, Image.GetGrid(), Files);
  }

  const float * const values = ValuesOf(Image);
  const float * const mask = Mask ? ValuesOf(*Mask) : nullptr;
  float * const       weights = ValuesOf(Weights);
  bool                hasOverlap = false;
  for (std::size_t voxel = 0; voxel < count; ++voxel)
  {
    const bool isInside = weights[voxel] > 0 && (!mask || mask[voxel] != 0);
    const bool hasLogarithm = values[voxel] > 0 && std::isfinite(values[voxel]);
    hasOverlap |= isInside;
    weights[voxel] = isInside && (hasLogarithm || !positiveOnly) ? weights[voxel] : 0;
  }
  if (!hasOverlap)
  {
    throw std::runtime_error(Quote(files.Weights) + " is 0 everywhere inside " + Quote(files.Mask) +
                             "; give weights and a mask that overlap");
  }
  RequireLogarithms(*this, files.Image);
}
} // namespace itk::ocl::apps
