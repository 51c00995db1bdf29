// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Assessment_h
#define OclImaging_registration_dense_Assessment_h

#include "detail/itkOclDenseRegistration.h"

namespace itk::ocl::dense
{
/** Measures the fields, and warns of the signs of a failure. Fails if the forward field folds. */
void
Assess(Job & job, const DenseRequest & request, DenseResult & result);
} // namespace itk::ocl::dense

#endif
