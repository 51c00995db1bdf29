// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclGaussianGradientOps_h
#define itkOclGaussianGradientOps_h

#include "detail/itkOclGeometry.h"
#include "detail/itkOclRecursiveOps.h"

namespace itk::ocl
{
/** The recursive filters, in turn, that give the derivative along one axis. */
using DerivativeFilters = std::vector<RecursiveGaussian>;

/** Gives each component of the input one for each axis: the product of the matrix with its derivatives. */
OclImaging_EXPORT void
ComputeGaussianGradient(Job &                                             job,
                        const Source &                                    input,
                        const std::vector<DerivativeFilters> &            derivatives,
                        const std::array<Coordinates, MaximumDimension> & matrix,
                        const Sink &                                      output);
} // namespace itk::ocl

#endif
