// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Sampler.h"

#include "registration/HostPixels.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
Sampler
ReadRandomPixels(const Options & options, const InputImage &)
{
  return { Sampler::Kind::RandomPixels, options.Integer("NumberOfSpatialSamples", 5000, 1) };
}

Sampler
ReadRandomCoordinates(const Options & options, const InputImage & fixed)
{
  Sampler sampler = ReadRandomPixels(options, fixed);
  sampler.kind = Sampler::Kind::RandomCoordinates;
  sampler.splineOrder = options.Integer("FixedImageBSplineInterpolationOrder", 1, 0, 5);
  if (options.Flag("UseRandomSampleRegion", false))
  {
    Coordinates sides = LengthsOfColumns(fixed.grid.indexToPoint);
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      sides[axis] *= static_cast<double>(fixed.grid.region.size[axis] - 1);
    }
    const double third = *std::max_element(sides.begin(), sides.end()) / 3;
    for (unsigned int axis = 0; axis < fixed.dimension; ++axis)
    {
      sides[axis] = options.At(options.GetPosition() * fixed.dimension + axis).Positive("SampleRegionSize", third);
    }
    sampler.regionSize = sides;
  }
  return sampler;
}

Sampler
ReadFull(const Options &, const InputImage &)
{
  return { Sampler::Kind::Lattice };
}

Sampler
ReadGrid(const Options & options, const InputImage & fixed)
{
  Sampler sampler{ Sampler::Kind::Lattice };
  for (unsigned int axis = 0; axis < fixed.dimension; ++axis)
  {
    // Unlike other lists, a short one leaves the default to the rest.
    const std::size_t entry = options.GetPosition() * fixed.dimension + axis;
    sampler.steps[axis] =
      entry < options.Count("SampleGridSpacing") ? options.At(entry).Integer("SampleGridSpacing", 2, 1) : 2;
  }
  return sampler;
}
} // namespace

Coordinates
PointLattice::At(std::int64_t number) const
{
  Coordinates index = IndexOfPixel(counts, number);
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    index[axis] = first[axis] + index[axis] * step[axis];
  }
  return index;
}

PointLattice
LatticeOfSteps(const Region & region, const Extent & steps)
{
  PointLattice lattice;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    const std::int64_t margin = (region.size[axis] - 1) % steps[axis] / 2;
    lattice.counts[axis] = 1 + (region.size[axis] - 1) / steps[axis];
    lattice.first[axis] = static_cast<double>(region.index[axis] + margin);
    lattice.step[axis] = static_cast<double>(steps[axis]);
  }
  return lattice;
}

PointLattice
LatticeOfAbout(const Region & region, std::int64_t count)
{
  const double root = std::cbrt(static_cast<double>(region.PixelCount()) / static_cast<double>(count));
  for (std::int64_t step = std::max<std::int64_t>(std::llround(root), 1);; ++step)
  {
    // A flat or thin region needs longer steps.
    const PointLattice lattice = LatticeOfSteps(region, { step, step, step, step });
    if (lattice.Count() <= 2 * count)
    {
      return lattice;
    }
  }
}

Sampler
ReadSampler(const Options & options, std::size_t number, const InputImage & fixed)
{
  // Drawing from the cells that a mask reaches makes every random sampler fit for a sparse mask.
  static const Table<decltype(&ReadFull)> samplers{ { "Full", ReadFull },
                                                    { "Grid", ReadGrid },
                                                    { "MultiInputRandomCoordinate", ReadRandomCoordinates },
                                                    { "Random", ReadRandomPixels },
                                                    { "RandomCoordinate", ReadRandomCoordinates },
                                                    { "RandomSparseMask", ReadRandomPixels } };

  const auto read = options.At(number).Pick("ImageSampler", "Random", samplers);
  return read(options.For("ImageSampler", number < options.Count("ImageSampler") ? number : 0), fixed);
}
} // namespace itk::ocl::reg
