// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_factories_NiftiOverride_h
#define OclImaging_factories_NiftiOverride_h

#include "detail/itkOclObjectFactory.h"

namespace itk::ocl
{
/** Has ITK compress a large .nii.gz on all threads. Once ANTs registers on a device, one thread would spend most of the
 * run on compressing its fields. */
void
AddNiftiOverride(OclObjectFactory & factory);
} // namespace itk::ocl

#endif
