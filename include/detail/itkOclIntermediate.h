// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclIntermediate_h
#define itkOclIntermediate_h

#include "itkOclPass.h"

namespace itk::ocl
{
/** Runs the passes, for an operation that reads their whole result more than once. The source that it returns owns the
 * pixels. They are on the device for as long as there is room, and otherwise on the host. */
OclImaging_EXPORT Source
MakeIntermediate(Job & job, const Source & source, const Passes & passes);

/** The layout of the source's wanted pixels. */
inline Layout
WantedOf(const Source & source)
{
  return source.buffered.With(source.wanted);
}
} // namespace itk::ocl

#endif
