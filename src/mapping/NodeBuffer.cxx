// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "mapping/NodeBuffer.h"

#include "mapping/Bounds.h"
#include "blocks/Launching.h"
#include "runtime/HostMemory.h"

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

/** Each step's nodes start on a boundary of four numbers. */
std::int64_t
ScalarsOfNodes(const Deformation & deformation, const Region & region, unsigned int dimension)
{
  return DivideUp(region.PixelCount() * WidthOfNode(deformation, dimension), 4) * 4;
}

/** Returns the greatest magnitude. */
template <typename TFrom, typename TTo>
double
Interleave(const Deformation & deformation, const Region & region, unsigned int dimension, TTo * nodes)
{
  const Layout       all{ {}, 1, 1, deformation.grid.region };
  const std::int64_t width = WidthOfNode(deformation, dimension);
  const std::int64_t linesPerChunk = DivideUp(NodesPerChunk, region.size[0]);
  std::vector<TFrom> largest(DivideUp(CountLines(region), linesPerChunk));
  const auto         copyChunk = [&](SizeValueType chunk) {
    const auto firstLine = static_cast<std::int64_t>(chunk) * linesPerChunk;
    TTo *      to = nodes + firstLine * region.size[0] * width;
    TFrom      found = 0;
    for (std::int64_t line = firstLine; line < std::min(firstLine + linesPerChunk, CountLines(region)); ++line)
    {
      const std::int64_t first = all.OffsetOf(StartOfLine(region, line));
      for (std::int64_t node = first; node < first + region.size[0]; ++node)
      {
        for (std::int64_t axis = 0; axis < width; ++axis)
        {
          const TFrom value =
            axis < dimension ? static_cast<const TFrom *>(deformation.components[axis])[node * deformation.stride] : 0;
          *to++ = static_cast<TTo>(value);
          found = std::max(found, std::abs(value));
        }
      }
    }
    largest[chunk] = found;
  };
  largest.size() == 1 ? copyChunk(0)
                      : MultiThreaderBase::New()->ParallelizeArray(0, largest.size(), copyChunk, nullptr);
  return *std::max_element(largest.begin(), largest.end());
}

template <typename TTo>
double
CopyNodes(const Deformation & deformation, const Region & region, unsigned int dimension, char * bytes)
{
  auto * const nodes = reinterpret_cast<TTo *>(bytes);
  return deformation.type == ScalarType::Float32 ? Interleave<float>(deformation, region, dimension, nodes)
                                                 : Interleave<double>(deformation, region, dimension, nodes);
}
} // namespace

std::int64_t
NodeBuffer::CountScalars(const Chain & chain, const std::vector<Region> & nodes, unsigned int dimension)
{
  std::int64_t count = 0;
  for (std::size_t index = 0; index < nodes.size(); ++index)
  {
    count += ScalarsOfNodes(*chain.steps[index].deformation, nodes[index], dimension);
  }
  return count;
}

NodeBuffer::NodeBuffer(const Chain & chain, const std::vector<Region> & nodes, unsigned int dimension, ScalarType real)
  : m_Layout{ real, 1, 1, {} }
{
  std::vector<std::int64_t> starts{ 0 };
  for (std::size_t index = 0; index < nodes.size(); ++index)
  {
    const Region & region = nodes[index];
    m_Shapes.push_back(starts.back());
    m_Shapes.insert(m_Shapes.end(), region.size.begin(), region.size.end());
    starts.push_back(starts.back() + ScalarsOfNodes(*chain.steps[index].deformation, region, dimension));
  }
  m_Layout.region.size[0] = starts.back();
  m_Bytes = AllocateOnHost(m_Layout);
  for (std::size_t index = 0; index < chain.steps.size(); ++index)
  {
    const auto copy = real == ScalarType::Float32 ? CopyNodes<float> : CopyNodes<double>;
    m_LargestDisplacements.push_back(
      copy(*chain.steps[index].deformation, nodes[index], dimension, &m_Bytes[starts[index] * SizeOf(real)]));
  }
}

Volume
NodeBuffer::Send(Job & job) const
{
  return job.SendLargeParameters(m_Layout, m_Bytes.get());
}
} // namespace itk::ocl
