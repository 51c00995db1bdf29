// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Fusing_h
#define OclImaging_registration_Fusing_h

#include "itkOclJob.h"

namespace itk::ocl::reg
{
/** Whether a launch takes many iterations, unless the options say. */
bool
FusesByDefault(const Job & job);

/** Turns that off. It saves one registration hundredths of a second, and its kernel takes seconds to
 * compile. */
OclImaging_EXPORT void
ExpectOneRegistrationInProcess();
} // namespace itk::ocl::reg

#endif
