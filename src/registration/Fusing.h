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

/** Turns fusing off by default, since a fused kernel takes seconds to compile and saves one registration only
 * hundredths of a second. */
OclImaging_EXPORT void
ExpectOneRegistrationInProcess();
} // namespace itk::ocl::reg

#endif
