// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/Components.h"

#include <algorithm>

namespace itk::ocl::elx
{
namespace
{
using SamplerKind = reg::SamplerOptions::Kind;

constexpr int MostRandomSamples = 1 << 24;

/** The sampler, and the order with which it reads the fixed image. */
struct Sampler
{
  reg::SamplerOptions options;
  int                 splineOrder{ 1 };
};

Sampler
ReadRandomPixels(const ParameterReader & keys, const RegistrationImage &)
{
  return { { SamplerKind::RandomPixels, keys.Integer("NumberOfSpatialSamples", 1, MostRandomSamples) } };
}

Sampler
ReadRandomCoordinates(const ParameterReader & keys, const RegistrationImage & fixed)
{
  Sampler sampler{ { SamplerKind::RandomCoordinates, keys.Integer("NumberOfSpatialSamples", 1, MostRandomSamples) },
                   keys.Integer("FixedImageBSplineInterpolationOrder", 0, reg::HighestSplineOrder) };
  if (keys.Flag("UseRandomSampleRegion"))
  {
    Coordinates sides = reg::LengthsOfColumns(fixed.grid.indexToPoint);
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      sides[axis] *= static_cast<double>(fixed.grid.region.size[axis] - 1);
    }
    const double third = *std::max_element(sides.begin(), sides.end()) / 3;
    for (unsigned int axis = 0; axis < fixed.dimension; ++axis)
    {
      const ParameterReader entry = keys.At(keys.GetPosition() * reg::ListAxes(fixed).size() + axis);
      sides[axis] = keys.Has("SampleRegionSize") ? entry.Positive("SampleRegionSize") : third;
    }
    sampler.options.regionSize = sides;
  }
  return sampler;
}

Sampler
ReadGrid(const ParameterReader & keys, const RegistrationImage & fixed)
{
  Sampler sampler{ { SamplerKind::Lattice } };
  for (unsigned int axis = 0; axis < fixed.dimension; ++axis)
  {
    const auto entry = keys.AtEntryOf("SampleGridSpacing", keys.GetPosition() * reg::ListAxes(fixed).size() + axis);
    sampler.options.steps[axis] = entry ? entry->Integer("SampleGridSpacing", 1) : 2;
  }
  return sampler;
}

const ComponentTable<decltype(ReadGrid)> &
GetSamplers()
{
  static const ComponentTable<decltype(ReadGrid)> samplers{
    { { "Random RandomSparseMask", "Random pixels. Every random sampler suits a sparse mask.", {} }, ReadRandomPixels },
    { { "RandomCoordinate MultiInputRandomCoordinate",
        "Random points, also between the pixels.",
        { { "FixedImageBSplineInterpolationOrder", "1", "Of the fixed image's interpolation, from 0 to 5." },
          { "UseRandomSampleRegion", "false", "Confines each iteration's samples to a random box." },
          { "SampleRegionSize",
            "",
            "Its physical sides, for each level and axis. By default a third of the image's longest side." } } },
      ReadRandomCoordinates },
    { { "Grid",
        "Pixels on a regular grid, which is centred on the fixed image or on the box round its mask.",
        { { "SampleGridSpacing", "", "In pixels, for each level and axis. What the list leaves out is 2." } } },
      ReadGrid },
    { { "Full", "Every pixel.", {} }, [](auto &, auto &) { return Sampler{ { SamplerKind::Lattice } }; } }
  };
  return samplers;
}
} // namespace

KeySection
ListSamplerKeys()
{
  return { "Samplers",
           { { "ImageSampler", "Random", "One of the components below, or one for each metric." },
             { "NumberOfSpatialSamples", "5000", "Of a random sampler." } },
           ListComponents(GetSamplers()) };
}

void
ReadSampler(const ParameterReader & keys, std::size_t number, const RegistrationImage & fixed, reg::TermOptions & term)
{
  const Sampler sampler = ReadComponent(keys, "ImageSampler", number, GetSamplers(), fixed);
  term.sampler = sampler.options;
  term.fixed.splineOrder = sampler.splineOrder;
}
} // namespace itk::ocl::elx
