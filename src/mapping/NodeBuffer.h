// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_mapping_NodeBuffer_h
#define OclImaging_mapping_NodeBuffer_h

#include "itkOclJob.h"
#include "mapping/Chain.h"

namespace itk::ocl
{
/** Some nodes of each of a chain's deformations, in the arrangement that Deform.cl reads. */
class NodeBuffer
{
public:
  /** There is a region of nodes for each step. */
  NodeBuffer(const Chain & chain, const std::vector<Region> & nodes, unsigned int dimension, ScalarType real);

  /** How many numbers such a buffer holds. */
  static std::int64_t
  CountScalars(const Chain & chain, const std::vector<Region> & nodes, unsigned int dimension);

  /** The greatest magnitude of a component, for each step. */
  const std::vector<double> &
  GetLargestDisplacements() const
  {
    return m_LargestDisplacements;
  }

  /** For each step, where its nodes start and then its four sides. */
  const std::vector<std::int64_t> &
  GetShapes() const
  {
    return m_Shapes;
  }

  Volume
  Send(Job & job) const;

private:
  Layout                    m_Layout;
  std::unique_ptr<char[]>   m_Bytes;
  std::vector<std::int64_t> m_Shapes;
  std::vector<double>       m_LargestDisplacements;
};
} // namespace itk::ocl

#endif
