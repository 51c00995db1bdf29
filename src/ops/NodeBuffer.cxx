// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/NodeBuffer.h"

#include "ops/Launching.h"
#include "runtime/Staging.h"

#include "itkMultiThreaderBase.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
constexpr std::int64_t NodesPerChunk = 1 << 14;

/** A spline's nodes are few and often read, so they are padded for vector loads. A field's are many. */
std::int64_t
WidthOfNode(const Deformation & deformation, unsigned int dimension)
{
  return deformation.kind > Deformation::Kind::NearestField ? 4 : dimension;
}

/** Returns the greatest magnitude. */
template <typename TFrom, typename TTo>
double
Interleave(const Deformation & deformation, unsigned int dimension, TTo * nodes)
{
  const std::int64_t count = deformation.grid.region.PixelCount();
  const std::int64_t width = WidthOfNode(deformation, dimension);
  std::vector<TFrom> largest(DivideUp(count, NodesPerChunk));
  const auto         copyChunk = [&](SizeValueType chunk) {
    const auto first = static_cast<std::int64_t>(chunk) * NodesPerChunk;
    TFrom      found = 0;
    for (std::int64_t node = first; node < std::min(first + NodesPerChunk, count); ++node)
    {
      for (std::int64_t axis = 0; axis < width; ++axis)
      {
        const TFrom value =
          axis < dimension ? static_cast<const TFrom *>(deformation.components[axis])[node * deformation.stride] : 0;
        nodes[node * width + axis] = static_cast<TTo>(value);
        found = std::max(found, std::abs(value));
      }
    }
    largest[chunk] = found;
  };
  MultiThreaderBase::New()->ParallelizeArray(0, largest.size(), copyChunk, nullptr);
  return *std::max_element(largest.begin(), largest.end());
}

template <typename TTo>
double
CopyNodes(const Deformation & deformation, unsigned int dimension, char * bytes)
{
  auto * const nodes = reinterpret_cast<TTo *>(bytes);
  return deformation.type == ScalarType::Float32 ? Interleave<float>(deformation, dimension, nodes)
                                                 : Interleave<double>(deformation, dimension, nodes);
}
} // namespace

NodeBuffer::NodeBuffer(const Chain & chain, unsigned int dimension, ScalarType real)
  : m_Layout{ real, 1, 1, {} }
{
  std::vector<std::int64_t> starts{ 0 };
  for (const Chain::Stage & stage : chain.stages)
  {
    const Region & region = stage.deformation->grid.region;
    m_Shapes.push_back(starts.back());
    m_Shapes.insert(m_Shapes.end(), region.size.begin(), region.size.end());
    starts.push_back(starts.back() + DivideUp(region.PixelCount() * WidthOfNode(*stage.deformation, dimension), 4) * 4);
  }
  m_Layout.region.size[0] = starts.back();

  // Left uninitialised, so that the threads are the first to touch it.
  m_Bytes.reset(new char[m_Layout.Bytes()]);
  AdviseHugePages(m_Bytes.get(), m_Layout.Bytes());
  for (std::size_t index = 0; index < chain.stages.size(); ++index)
  {
    const auto copy = real == ScalarType::Float32 ? CopyNodes<float> : CopyNodes<double>;
    m_LargestDisplacements.push_back(
      copy(*chain.stages[index].deformation, dimension, &m_Bytes[starts[index] * SizeOf(real)]));
  }
}

Volume
NodeBuffer::Send(Job & job) const
{
  return job.SendLargeParameters(m_Layout, m_Bytes.get());
}
} // namespace itk::ocl
