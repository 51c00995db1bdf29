// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "mapping/NodeBuffer.h"

#include "mapping/Bounds.h"
#include "blocks/Launching.h"
#include "detail/itkOclGatherOps.h"
#include "detail/itkOclStatisticsOps.h"
#include "runtime/HostMemory.h"
#include "runtime/MemoryPool.h"

#include "itkMultiThreaderBase.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
constexpr std::int64_t NodesPerChunk = 1 << 16;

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
  const Layout                                all{ {}, 1, 1, deformation.grid.region };
  const std::int64_t                          width = WidthOfNode(deformation, dimension);
  const std::int64_t                          linesPerChunk = DivideUp(NodesPerChunk, region.size[0]);
  std::array<const TFrom *, MaximumDimension> components{};
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    components.at(axis) = deformation.FindComponent<TFrom>(axis);
  }
  std::vector<TFrom> largest(DivideUp(CountLines(region), linesPerChunk));
  const auto         copyChunk = [&](SizeValueType chunk) {
    const auto firstLine = static_cast<std::int64_t>(chunk) * linesPerChunk;
    TTo *      to = nodes + firstLine * region.size[0] * width;
    // With one for all axes, each comparison would wait for the last.
    std::array<TFrom, MaximumDimension> found{};
    for (std::int64_t line = firstLine; line < std::min(firstLine + linesPerChunk, CountLines(region)); ++line)
    {
      const std::int64_t first = all.OffsetOf(StartOfLine(region, line));
      for (std::int64_t node = first; node < first + region.size[0]; ++node)
      {
        for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
        {
          if (axis < width)
          {
            const TFrom value = axis < dimension ? components[axis][node * deformation.stride] : 0;
            *to++ = static_cast<TTo>(value);
            found[axis] = std::max(found[axis], std::abs(value));
          }
        }
      }
    }
    largest[chunk] = *std::max_element(found.begin(), found.end());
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

NodeBuffer::NodeBuffer(Job &                       job,
                       const Chain &               chain,
                       const std::vector<Region> & nodes,
                       unsigned int                dimension,
                       ScalarType                  real)
  : m_Job(job)
  , m_Layout{ real, 1, 1, {} }
{
  std::int64_t start = 0;
  for (const Region & region : nodes)
  {
    const Deformation & deformation = *chain.steps[m_Parts.size()].deformation;
    const auto          width = static_cast<unsigned int>(WidthOfNode(deformation, dimension));
    m_Parts.push_back({ &deformation, { real, width, dimension, region }, start });
    m_Shapes.push_back(start);
    m_Shapes.insert(m_Shapes.end(), region.size.begin(), region.size.end());
    start += ScalarsOfNodes(deformation, region, dimension);
  }
  m_Layout.region.size[0] = start;
  m_Bytes = AllocateOnHost(m_Layout);
  for (Part & part : m_Parts)
  {
    if (!this->FindResident(part).buffer)
    {
      part.largest = this->CopyOnHost(part);
    }
  }
}

Volume
NodeBuffer::FindResident(const Part & part) const
{
  Volume     field = part.deformation->findOnDevice ? part.deformation->findOnDevice() : Volume();
  const bool isReadable = field.buffer && field.buffer->device == &m_Job.GetDevice() &&
                          (field.type == ScalarType::Float32 || m_Job.GetDeviceInfo().HasDouble);
  return isReadable ? field : Volume();
}

char *
NodeBuffer::HostBytesOf(const Part & part) const
{
  return &m_Bytes[part.start * SizeOf(m_Layout.type)];
}

double
NodeBuffer::CopyOnHost(const Part & part) const
{
  const auto copy = m_Layout.type == ScalarType::Float32 ? CopyNodes<float> : CopyNodes<double>;
  return copy(*part.deformation, part.layout.region, part.layout.dimension, this->HostBytesOf(part));
}

std::vector<double>
NodeBuffer::FindLargestDisplacements() const
{
  std::vector<double> largest;
  for (const Part & part : m_Parts)
  {
    const Volume field = this->FindResident(part);
    largest.push_back(field.buffer   ? FindLargestMagnitude(m_Job, field)
                      : part.largest ? *part.largest
                                     : this->CopyOnHost(part));
  }
  return largest;
}

Volume
NodeBuffer::Send() const
{
  if (std::all_of(m_Parts.begin(), m_Parts.end(), [](const Part & part) { return part.largest.has_value(); }))
  {
    return m_Job.SendLargeParameters(m_Layout, m_Bytes.get());
  }
  if (Volume field = this->FindResident(m_Parts.front()); m_Parts.size() == 1 && field.buffer &&
                                                          field.type == m_Layout.type &&
                                                          field.region == m_Parts.front().layout.region)
  {
    return field;
  }
  // This may evict a field, so each is looked for afterwards.
  Volume all = m_Job.Allocate(m_Layout);
  for (const Part & part : m_Parts)
  {
    Volume nodes = this->FindResident(part);
    if (!nodes.buffer)
    {
      if (!part.largest)
      {
        this->CopyOnHost(part);
      }
      nodes = m_Job.SendLargeParameters(part.layout, this->HostBytesOf(part));
    }
    Gather(m_Job, nodes, { part.layout, all.buffer }, {}, part.start);
  }
  return all;
}
} // namespace itk::ocl
