// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "RegistrationOverrides.hxx"

template void
itk::ocl::AddRegistrationOverrides<3>(OclObjectFactory &);
