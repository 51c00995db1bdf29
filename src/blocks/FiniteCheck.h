// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_blocks_FiniteCheck_h
#define OclImaging_blocks_FiniteCheck_h

#include "blocks/Schedule.h"

namespace itk::ocl
{
/** Refuses the NaN and infinite pixels that ITK would spread further than a schedule does. */
class FiniteCheck
{
public:
  explicit FiniteCheck(Job & job)
    : m_Job(job)
  {}

  /** Queues a look at the schedule's input, if it matters. */
  void
  Inspect(const Schedule & schedule, const Volume & input);

  void
  Conclude() const;

private:
  Job &  m_Job;
  Volume m_Flag;
};
} // namespace itk::ocl

#endif
