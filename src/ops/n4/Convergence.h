// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_n4_Convergence_h
#define OclImaging_ops_n4_Convergence_h

#include "ops/n4/IterationKernel.h"

namespace itk::ocl::n4
{
/** ITK's measure of convergence: the coefficient of variation of the ratio of two fields.
 *
 * ITK keeps a running mean in float, which stops moving once a pixel's share is below half its last bit. The measure is
 * thus well above the true coefficient on a large image, and only the same recurrence stops where ITK does. That is
 * sequential, so the host runs it on a sample in which each pixel stands for a stretch of them. */
class ConvergenceMeasure
{
public:
  /** Of a list of the changes of the field's logarithm. */
  ConvergenceMeasure(Job & job, Volume changes, std::int32_t count);

  void
  QueueSampling();

  /** From the sample or, if that leaves in doubt on which side of the threshold it lies, from all the pixels. */
  float
  Receive(float threshold);

private:
  Job &               m_Job;
  Volume              m_Changes;
  std::int32_t        m_Count;
  IterationKernel     m_Pick;
  std::vector<cl_int> m_Entries;
  std::vector<float>  m_StretchLengths;
  Volume              m_EntriesOnDevice;
  Volume              m_Sample;
};
} // namespace itk::ocl::n4

#endif
