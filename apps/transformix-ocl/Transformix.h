// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_transformix_ocl_Transformix_h
#define apps_transformix_ocl_Transformix_h

#include "cli/Flags.h"
#include "cli/Log.h"

namespace itk::ocl::apps
{
/** Reads and checks every input, computes what the flags ask for, and writes all of it or nothing. */
void
RunTransformix(const Flags & flags, Log & log);
} // namespace itk::ocl::apps

#endif
