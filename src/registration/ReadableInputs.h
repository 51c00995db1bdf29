// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_ReadableInputs_h
#define OclImaging_registration_ReadableInputs_h

#include "itkOclJob.h"
#include "registration/Inputs.h"

namespace itk::ocl::reg
{
/** The inputs, in types that the job's device can read. Without double precision, the host converts double images to
 * float, as the pyramid would anyway, and double masks to bytes. */
Inputs
WithReadableTypes(Inputs inputs, const Job & job);
} // namespace itk::ocl::reg

#endif
