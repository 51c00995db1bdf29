// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_RegistrationKeys_h
#define OclImaging_elastix_RegistrationKeys_h

#include "itkOclParameterMap.h"

namespace itk::ocl::elx
{
/** Throws for a key that is refused. Returns a line for each key that is unknown, or that asks for more than it gets.
 */
std::vector<std::string>
CheckRegistrationKeys(const OclParameterMap & map);
} // namespace itk::ocl::elx

#endif
