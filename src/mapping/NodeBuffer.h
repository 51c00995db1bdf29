// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_mapping_NodeBuffer_h
#define OclImaging_mapping_NodeBuffer_h

#include "itkOclJob.h"
#include "mapping/Chain.h"

#include <optional>

namespace itk::ocl
{
/** Some nodes of each of a chain's deformations, in the arrangement that Deform.cl reads. */
class NodeBuffer
{
public:
  /** There is a region of nodes for each step. Fields that are on the job's device are not downloaded. */
  NodeBuffer(Job &                       job,
             const Chain &               chain,
             const std::vector<Region> & nodes,
             unsigned int                dimension,
             ScalarType                  real);

  /** How many numbers such a buffer holds. */
  static std::int64_t
  CountScalars(const Chain & chain, const std::vector<Region> & nodes, unsigned int dimension);

  /** The greatest magnitude of a component, for each step. */
  std::vector<double>
  FindLargestDisplacements() const;

  /** For each step, where its nodes start and then its four sides. */
  const std::vector<std::int64_t> &
  GetShapes() const
  {
    return m_Shapes;
  }

  Volume
  Send() const;

private:
  /** One step's nodes. */
  struct Part
  {
    const Deformation * deformation;
    Layout              layout;
    std::int64_t        start;
    /** Known once the nodes are in the host's copy of the buffer. */
    std::optional<double> largest{};
  };

  /** It has no buffer unless the part is a field on the job's device. */
  Volume
  FindResident(const Part & part) const;

  /** Returns the greatest magnitude. */
  double
  CopyOnHost(const Part & part) const;

  char *
  HostBytesOf(const Part & part) const;

  Job &                     m_Job;
  Layout                    m_Layout;
  std::unique_ptr<char[]>   m_Bytes;
  std::vector<Part>         m_Parts;
  std::vector<std::int64_t> m_Shapes;
};
} // namespace itk::ocl

#endif
