// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_NodeBuffer_h
#define OclImaging_ops_NodeBuffer_h

#include "itkOclJob.h"
#include "ops/Chain.h"

namespace itk::ocl
{
/** The nodes of all a chain's deformations, in the arrangement that Deform.cl reads. */
class NodeBuffer
{
public:
  NodeBuffer(const Chain & chain, unsigned int dimension, ScalarType real);

  /** The greatest magnitude of a component, for each stage. */
  const std::vector<double> &
  GetLargestDisplacements() const
  {
    return m_LargestDisplacements;
  }

  /** For each stage, where its nodes start and then its four sides. */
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
