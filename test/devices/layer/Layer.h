// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Layer_h
#define Layer_h

#include "Profiles.h"

#include <dlfcn.h>

/** \file
 * A layer that makes PoCL report the limits of the chosen profile, and refuse whatever exceeds them. Its functions take
 * the place of OpenCL's through LD_PRELOAD, because not every loader knows OPENCL_LAYERS. */

namespace test::devices
{
/** RTLD_NEXT would miss a loader that came with a plug-in. */
inline void *
FindInLoader(const char * name)
{
  static void * const loader = dlopen("libOpenCL.so.1", RTLD_LAZY);
  return dlsym(loader, name);
}
} // namespace test::devices

#define NEXT(function) reinterpret_cast<decltype(&::function)>(::test::devices::FindInLoader(#function))

#endif
