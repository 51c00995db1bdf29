// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclWarpOps.h"

#include "mapping/FieldEdge.h"

#include <cmath>

namespace itk::ocl
{
namespace
{
FieldEdge
EdgeOf(const InputField & field)
{
  return field.lookup == FieldLookup::LinearAtEdge ? FieldEdge::Repeated : FieldEdge::Zero;
}

/** What the kernels compute, for the few points that the host maps. */
template <typename TValue>
Coordinates
Displace(const Deformation & field, FieldEdge edge, Coordinates point)
{
  const auto     dimension = static_cast<unsigned int>(field.stride);
  const Region & region = field.grid.region;
  Coordinates    position = field.stockIndex(point);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    const auto first = static_cast<double>(region.index[axis]);
    const auto last = static_cast<double>(region.End(axis) - 1);
    if (edge == FieldEdge::Zero && !(position[axis] >= first - 0.5 && position[axis] < last + 0.5))
    {
      return point;
    }
    const double inside = std::fmin(std::fmax(position[axis], first), last);
    position[axis] = field.kind == Deformation::Kind::NearestField ? std::floor(inside + 0.5) : inside;
  }

  const Layout layout{ field.type, dimension, dimension, region };
  for (unsigned int corner = 0; corner < 1U << dimension; ++corner)
  {
    Extent node{};
    double weight = 1;
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      node[axis] = std::llround(std::floor(position[axis])) + (corner >> axis & 1U);
      weight *= 1 - std::abs(position[axis] - static_cast<double>(node[axis]));
    }
    for (unsigned int axis = 0; axis < dimension && weight > 0; ++axis)
    {
      point[axis] += weight * field.FindComponent<TValue>(axis)[layout.OffsetOf(node)];
    }
  }
  return point;
}

TransformTree
DescribeField(const Job & job, const InputField & field)
{
  const Layout & layout = field.pixels.buffered;
  if (!IsFloating(layout.type) || layout.components != layout.dimension)
  {
    job.Refuse("the displacement field, " + layout.Describe() +
               ", has no device form. Give it one float or double for each axis.");
  }
  TransformTree tree;
  tree.kind = TransformTree::Kind::Deformation;
  Deformation & nodes = tree.deformation;
  nodes.kind = field.lookup == FieldLookup::Nearest ? Deformation::Kind::NearestField : Deformation::Kind::LinearField;
  nodes.grid = { layout.region, field.grid.indexToPoint, field.grid.pointToIndex };
  nodes.type = layout.type;
  nodes.stride = layout.dimension;
  nodes.stockIndex = field.grid.pointToIndex;
  if (field.pixels.findOnDevice().buffer)
  {
    // If the field is the filter's image too, the device may come to hold a copy of only a part of it.
    nodes.findOnDevice = [pixels = field.pixels] {
      Volume found = pixels.findOnDevice();
      return found.region == pixels.buffered.region ? found : Volume();
    };
    nodes.findOnHost = field.pixels.findOnHost;
  }
  else
  {
    for (unsigned int axis = 0; axis < layout.dimension; ++axis)
    {
      nodes.components.at(axis) = static_cast<const char *>(field.pixels.findOnHost()) + axis * SizeOf(layout.type);
    }
  }
  tree.stockMap = [nodes, edge = EdgeOf(field)](const Coordinates & point) {
    return nodes.type == ScalarType::Float32 ? Displace<float>(nodes, edge, point)
                                             : Displace<double>(nodes, edge, point);
  };
  return tree;
}

OutputMapping
SeenFrom(const Grid & output, TransformTree transform)
{
  return { output, std::move(transform), [toPoint = output.indexToPoint](const Extent & pixel) {
            Coordinates index{};
            std::copy(pixel.begin(), pixel.end(), index.begin());
            return toPoint(index);
          } };
}

void
RequireCovered(const Job & job, const Layout & output, const InputField & field)
{
  if (!field.pixels.buffered.region.Contains(output.region))
  {
    job.Fail("the displacement field, " + field.pixels.buffered.Describe() + ", has the grid of the output, " +
             output.Describe() + ", but does not cover it. Give both the same region.");
  }
}
} // namespace

Pass
Warp(const Job &           job,
     const Layout &        input,
     const Grid &          inputGrid,
     const Layout &        output,
     const Grid &          outputGrid,
     const InputField &    field,
     const Interpolation & interpolation)
{
  if (EdgeOf(field) == FieldEdge::Zero)
  {
    RequireCovered(job, output, field);
  }
  Mapping mapping{ SeenFrom(outputGrid, DescribeField(job, field)),
                   { input.region, inputGrid.indexToPoint, inputGrid.pointToIndex },
                   {} };
  mapping.stockLine = [toPoint = mapping.stockPoint, displace = mapping.transform.stockMap, inputGrid](
                        Extent pixel, std::int64_t count, Coordinates * positions) {
    for (std::int64_t step = 0; step < count; ++step, ++pixel[0])
    {
      positions[step] = inputGrid.pointToIndex(displace(toPoint(pixel)));
    }
  };
  return Resample(input, output, mapping, interpolation, EdgeOf(field));
}

Pass
ComposeFields(const Job & job, const Layout & output, const InputField & first, const InputField & second)
{
  RequireCovered(job, output, first);
  TransformTree both;
  both.kind = TransformTree::Kind::Sequence;
  both.parts = { DescribeField(job, first), DescribeField(job, second) };
  both.stockMap = [inner = both.parts[0].stockMap, outer = both.parts[1].stockMap](const Coordinates & point) {
    return outer(inner(point));
  };
  return SampleDisplacements(output, SeenFrom(first.grid, std::move(both)), EdgeOf(second));
}
} // namespace itk::ocl
