// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Checks_h
#define OclImaging_registration_dense_Checks_h

#include "detail/itkOclDenseRegistration.h"

/** \file
 * What is checked before the stages of a dense registration. */
namespace itk::ocl::dense
{
std::size_t
CountChannels(const std::vector<RegistrationImage> & images);

/** The request with images that start at index 0 and that the device can read. Throws if it cannot be registered. */
DenseRequest
Prepare(const Job & job, DenseRequest request);

void
RequireInvertible(const Affine & start, unsigned int dimension);

/** Throws if the similarity shows that no block of the fixed image meets anything in the moving one. */
void
RequireOverlap(const DenseRequest & request, double similarity);
} // namespace itk::ocl::dense

#endif
