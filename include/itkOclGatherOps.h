// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclGatherOps_h
#define itkOclGatherOps_h

#include "itkOclJob.h"

/** \file
 * Operations that pick pixels and cast them. Like every operation, each fills the whole region of its output. */

namespace itk::ocl
{
/** Output index i reads input index i * step + offset. */
struct Lattice
{
  Extent step{ 1, 1, 1, 1 };
  Extent offset{};

  /** The input pixels from the first to the last that the output region reads. */
  Region
  SpanOf(const Region & output) const
  {
    Region span;
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      span.index[axis] = output.index[axis] * step[axis] + offset[axis];
      span.size[axis] = (output.size[axis] - 1) * step[axis] + 1;
    }
    return span;
  }
};

/** Copies the lattice's pixels, with static_cast. */
OclImaging_EXPORT void
Gather(Job & job, const Volume & input, const Volume & output, const Lattice & lattice = {});

/** The input's pixels in exactly the given region: the input itself, or a copy of that part. */
OclImaging_EXPORT Volume
Crop(Job & job, const Volume & input, const Region & region);

/** The input cast to the type, or the input itself if the cast would change no value. */
OclImaging_EXPORT Volume
CastUnlessLossless(Job & job, const Volume & input, ScalarType type);
} // namespace itk::ocl

#endif
