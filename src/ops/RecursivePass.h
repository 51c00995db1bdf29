// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_RecursivePass_h
#define OclImaging_ops_RecursivePass_h

#include "detail/itkOclRecursiveOps.h"

namespace itk::ocl
{
struct RecursivePassOptions
{
  ScalarType  real;    ///< The type to compute in.
  ScalarType  rounded; ///< The type that results pass through on their way to the output's.
  std::size_t maximumLocalBytes;
};

/** An upper bound on the device memory that RunRecursivePass() takes beside its volumes. */
std::uint64_t
ScratchOfRecursivePass(const Job & job, const Layout & layout, unsigned int axis, const RecursivePassOptions & options);

/** Runs Recursive.cl. The output has the input's region, or half its length for the means of pairs of results. */
void
RunRecursivePass(Job &                        job,
                 const Volume &               input,
                 const Volume &               output,
                 const RecursiveGaussian &    gaussian,
                 const RecursivePassOptions & options);
} // namespace itk::ocl

#endif
