// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_factories_RegistrationOverrides_h
#define OclImaging_factories_RegistrationOverrides_h

#include "detail/itkOclObjectFactory.h"

namespace itk::ocl
{
/** The v4 metrics and SyN, for the types that ANTs and ITK's defaults give them. They are slow to compile, so each
 * dimension has a source. */
template <unsigned int VDimension>
void
AddRegistrationOverrides(OclObjectFactory & factory);
} // namespace itk::ocl

#endif
