// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Inputs.h"

#include "registration/OptionError.h"
#include "runtime/Errors.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::ocl::reg
{
const RegistrationImage &
ImageOfTerm(const std::vector<RegistrationImage> & images, std::size_t term)
{
  return images[term < images.size() ? term : 0];
}

const RegistrationImage *
MaskOfTerm(const std::vector<RegistrationImage> & images,
           const std::vector<RegistrationImage> & masks,
           std::size_t                            term)
{
  const std::size_t number = images.size() == 1 && masks.size() == 1 ? 0 : term;
  return number < masks.size() ? &masks[number] : nullptr;
}

std::vector<const RegistrationImage *>
MasksOfImage(const std::vector<RegistrationImage> & images,
             const std::vector<RegistrationImage> & masks,
             std::size_t                            image)
{
  std::vector own{ MaskOfTerm(images, masks, image) };
  for (std::size_t term = images.size(); term < masks.size() && image == 0; ++term)
  {
    own.push_back(&masks[term]);
  }
  return own;
}

std::string
NameOf(const Inputs & inputs, const RegistrationImage & image)
{
  for (const auto & [role, images] : { std::pair("fixed image", &inputs.fixed),
                                       std::pair("moving image", &inputs.moving),
                                       std::pair("fixed mask", &inputs.fixedMasks),
                                       std::pair("moving mask", &inputs.movingMasks),
                                       std::pair("rigidity image", &inputs.rigidities) })
  {
    for (std::size_t number = 0; number < images->size(); ++number)
    {
      if (&(*images)[number] == &image)
      {
        return images->size() == 1 ? std::string("the ") + role : role + (' ' + std::to_string(number));
      }
    }
  }
  return "an image";
}

void
RequireUsable(const Inputs & inputs)
{
  if (inputs.fixed.empty() || inputs.moving.empty())
  {
    ThrowError("The registration needs a fixed image and a moving image.");
  }
  for (const auto * images :
       { &inputs.fixed, &inputs.moving, &inputs.fixedMasks, &inputs.movingMasks, &inputs.rigidities })
  {
    for (const RegistrationImage & image : *images)
    {
      if (image.dimension != inputs.GetDimension() || image.dimension < 2 || image.dimension > 3)
      {
        ThrowError("The registration needs images and masks that are all 2D or all 3D, but one is " +
                   std::to_string(image.dimension) + "D.");
      }
      const bool isMask = images == &inputs.fixedMasks || images == &inputs.movingMasks;
      if (image.CountFrames() != inputs.fixed.front().CountFrames() && !(isMask && image.CountFrames() == 1))
      {
        ThrowError("The registration needs series of one length, but " + NameOf(inputs, inputs.fixed.front()) +
                   " has " + std::to_string(inputs.fixed.front().CountFrames()) + " frames and " +
                   NameOf(inputs, image) + ' ' + std::to_string(image.CountFrames()) + '.');
      }
      if (!(image.pixels || image.findOnHost) || image.grid.region.PixelCount() == 0)
      {
        ThrowError("The registration has an image or a mask without pixels. Allocate it, or update its source.");
      }
    }
  }
}

Inputs
WithFirstIndexZero(Inputs inputs)
{
  RequireUsable(inputs);
  for (auto * images : { &inputs.fixed, &inputs.moving, &inputs.fixedMasks, &inputs.movingMasks, &inputs.rigidities })
  {
    for (RegistrationImage & image : *images)
    {
      Coordinates start{};
      std::copy(image.grid.region.index.begin(), image.grid.region.index.end(), start.begin());
      image.grid = SubGrid(image.grid, image.grid.region.size, { 1, 1, 1, 1 }, start);
    }
  }
  return inputs;
}

Coordinates
IndexOfPixel(const Extent & size, std::int64_t pixel)
{
  Coordinates index{};
  for (unsigned int axis = 0; axis < MaximumDimension; pixel /= size[axis++])
  {
    index[axis] = static_cast<double>(pixel % size[axis]);
  }
  return index;
}

std::vector<unsigned int>
ListAxes(const RegistrationImage & image)
{
  std::vector<unsigned int> axes(image.dimension);
  std::iota(axes.begin(), axes.end(), 0);
  if (image.CountFrames() > 1)
  {
    axes.push_back(FrameAxis);
  }
  return axes;
}

Grid
FrameGridOf(Grid grid)
{
  grid.region.size.back() = 1;
  return grid;
}

Grid
SubGrid(const Grid & grid, const Extent & size, const Coordinates & step, const Coordinates & offset)
{
  Affine outward{ {}, offset };
  Affine inward;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    outward.matrix[axis][axis] = step[axis];
    inward.matrix[axis][axis] = 1 / step[axis];
    inward.offset[axis] = -offset[axis] / step[axis];
  }
  return { { {}, size }, grid.indexToPoint.After(outward), inward.After(grid.pointToIndex) };
}

Coordinates
LengthsOfColumns(const Affine & map)
{
  Coordinates lengths{};
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    lengths[axis] =
      std::hypot(std::hypot(map.matrix[0][axis], map.matrix[1][axis], map.matrix[2][axis]), map.matrix[3][axis]);
  }
  return lengths;
}

double
DistanceBetween(const Coordinates & one, const Coordinates & other)
{
  return std::hypot(one[0] - other[0], one[1] - other[1], one[2] - other[2]);
}

double
DiameterOf(const Grid & grid)
{
  Coordinates size{};
  std::copy(grid.region.size.begin(), grid.region.size.end(), size.begin());
  return DistanceBetween(grid.indexToPoint({}), grid.indexToPoint(size));
}

std::array<Coordinates, 2>
MapBox(const Affine & map, const std::array<Coordinates, 2> & box)
{
  std::array<Coordinates, 2> mapped{ map.offset, map.offset };
  for (unsigned int entry = 0; entry < MaximumDimension * MaximumDimension; ++entry)
  {
    const unsigned int row = entry / MaximumDimension;
    const unsigned int axis = entry % MaximumDimension;
    const auto [low, high] =
      std::minmax({ map.matrix[row][axis] * box[0][axis], map.matrix[row][axis] * box[1][axis] });
    mapped[0][row] += low;
    mapped[1][row] += high;
  }
  return mapped;
}

std::string
DescribePoint(const Coordinates & point, unsigned int dimension)
{
  std::string text;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    text += (axis == 0 ? "(" : ", ") + ToText(point[axis]);
  }
  return text + ')';
}

std::string
DescribeBounds(const Grid & grid, unsigned int dimension)
{
  const auto [low, high] =
    MapBox(grid.indexToPoint, { Coordinates{}, IndexOfPixel(grid.region.size, grid.region.PixelCount() - 1) });
  return DescribePoint(low, dimension) + " to " + DescribePoint(high, dimension);
}
} // namespace itk::ocl::reg
