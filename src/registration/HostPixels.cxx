// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/HostPixels.h"

#include "registration/Sampler.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::ocl::reg
{
namespace
{
template <typename TValue>
double
ReadAs(const void * pixels, std::int64_t pixel)
{
  return static_cast<double>(static_cast<const TValue *>(pixels)[pixel]);
}

/** 0 outside the image. */
double
NearestValue(const InputImage & image, const Coordinates & point)
{
  const Coordinates position = image.grid.pointToIndex(point);
  Extent            index{};
  for (unsigned int axis = 0; axis < image.dimension; ++axis)
  {
    if (!(position[axis] >= -0.5 && position[axis] < static_cast<double>(image.grid.region.size[axis]) - 0.5))
    {
      return 0;
    }
    index[axis] = std::llround(std::floor(position[axis] + 0.5));
  }
  return ValueAt(image, image.GetLayout().OffsetOf(index));
}

template <typename TValue>
void
Blank(InputImage & image, const std::vector<const InputImage *> & masks)
{
  const auto * const first = static_cast<const TValue *>(image.pixels);
  const auto * const end = first + image.grid.region.PixelCount();
  if (std::all_of(first, end, [](TValue value) { return std::isfinite(value); }))
  {
    return;
  }
  const TValue least = std::accumulate(first, end, std::numeric_limits<TValue>::max(), [](TValue found, TValue value) {
    return std::isfinite(value) ? std::min(found, value) : found;
  });
  const auto   copy = std::make_shared<std::vector<TValue>>(first, end);
  for (TValue & value : *copy)
  {
    const auto holdsPixel = [&](const InputImage * mask) {
      return NearestValue(*mask,
                          image.grid.indexToPoint(IndexOfPixel(image.grid.region.size, &value - copy->data()))) != 0;
    };
    value = std::isfinite(value) || std::any_of(masks.begin(), masks.end(), holdsPixel) ? value : least;
  }
  image.pixels = copy->data();
  image.owner = copy;
}
} // namespace

void
BlankOutsideMasks(std::vector<InputImage> & images, const std::vector<InputImage> & masks)
{
  for (std::size_t number = 0; number < images.size() && !masks.empty(); ++number)
  {
    // The first image also serves the metrics that have a mask but no image of their own.
    std::vector own{ &masks[number < masks.size() ? number : 0] };
    for (std::size_t mask = images.size(); mask < masks.size() && number == 0; ++mask)
    {
      own.push_back(&masks[mask]);
    }
    if (IsFloating(images[number].type))
    {
      (images[number].type == ScalarType::Float32 ? Blank<float> : Blank<double>)(images[number], own);
    }
  }
}

double
ValueAt(const InputImage & image, std::int64_t pixel)
{
  // In the order of ScalarType.
  constexpr std::array readers{ ReadAs<bool>,          ReadAs<std::int8_t>,   ReadAs<std::uint8_t>,
                                ReadAs<std::int16_t>,  ReadAs<std::uint16_t>, ReadAs<std::int32_t>,
                                ReadAs<std::uint32_t>, ReadAs<std::int64_t>,  ReadAs<std::uint64_t>,
                                ReadAs<float>,         ReadAs<double> };
  return readers[static_cast<std::size_t>(image.type)](image.pixels, pixel);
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

Coordinates
FindGeometricalCentre(const InputImage & image, const InputImage * mask)
{
  const Grid & grid = mask ? mask->grid : image.grid;
  const Extent size = grid.region.size;
  Coordinates  low = IndexOfPixel(size, grid.region.PixelCount() - 1);
  Coordinates  high{};
  for (std::int64_t first = 0; mask && first < grid.region.PixelCount(); first += size[0])
  {
    const auto         width = static_cast<std::int64_t>(SizeOf(mask->type));
    const auto         isSet = [](char byte) { return byte != 0; };
    const char * const line = static_cast<const char *>(mask->pixels) + first * width;
    const char * const end = line + size[0] * width;
    if (const char * const begin = std::find_if(line, end, isSet); begin != end)
    {
      const char * const last =
        std::find_if(std::reverse_iterator(end), std::reverse_iterator(begin), isSet).base() - 1;
      const Coordinates from = IndexOfPixel(size, first + (begin - line) / width);
      const Coordinates to = IndexOfPixel(size, first + (last - line) / width);
      for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
      {
        low[axis] = std::min(low[axis], from[axis]);
        high[axis] = std::max(high[axis], to[axis]);
      }
    }
  }

  // Without a set pixel, the two are the image's corners.
  Coordinates middle{};
  std::transform(low.begin(), low.end(), high.begin(), middle.begin(), [](double a, double b) { return (a + b) / 2; });
  return grid.indexToPoint(middle);
}

std::optional<Coordinates>
FindCentreOfGravity(const InputImage & image, const InputImage * mask, int samples, std::optional<double> threshold)
{
  const PointLattice lattice = LatticeOfAbout(image.grid.region, samples);
  Coordinates        centre{};
  double             mass = 0;
  for (std::int64_t number = 0; number < lattice.Count(); ++number)
  {
    const Coordinates point = image.grid.indexToPoint(lattice.At(number));
    if (!mask || NearestValue(*mask, point) != 0)
    {
      const double value = NearestValue(image, point);
      const double weight = threshold ? value >= *threshold : value;
      mass += weight;
      for (unsigned int axis = 0; axis < image.dimension; ++axis)
      {
        centre[axis] += weight * point[axis];
      }
    }
  }
  for (double & coordinate : centre)
  {
    coordinate /= mass;
  }
  return mass != 0 && std::isfinite(mass) ? std::optional(centre) : std::nullopt;
}
} // namespace itk::ocl::reg
