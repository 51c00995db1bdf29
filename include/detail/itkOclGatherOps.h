// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclGatherOps_h
#define itkOclGatherOps_h

#include "itkOclPass.h"

/** \file
 * Operations that pick pixels and cast them.   */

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

/** Fills the output with the lattice's pixels, with static_cast. It starts so many scalars into its buffer. */
OclImaging_EXPORT void
Gather(Job &           job,
       const Volume &  input,
       const Volume &  output,
       const Lattice & lattice = {},
       std::int64_t    outputOffset = 0);

/** The input's pixels in exactly the given region: the input itself, or a copy of that part. */
OclImaging_EXPORT Volume
Crop(Job & job, const Volume & input, const Region & region);

/** Gather() as a pass. */
OclImaging_EXPORT Pass
GatherPass(const Layout & output, const Lattice & lattice = {});

/** A cast to the type, or no pass if the cast would change no value. */
OclImaging_EXPORT Passes
CastUnlessLossless(const Layout & input, ScalarType type);
} // namespace itk::ocl

#endif
