// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// ITK calls itkLoad() in each library on ITK_AUTOLOAD_PATH that has one, and registers the factory that it returns.

namespace itk
{
class ObjectFactoryBase;
}

#ifdef OCL_ITK_LIBRARY

// Two versions of ITK in one ELF process take each other's symbols and crash. So the plug-in links to neither ITK nor
// OclImaging, and has an itkLoad() only in a program that has loaded the ITK it was built for.

#  include <cstdio>
#  include <cstdlib>
#  include <cstring>

#  include <dlfcn.h>

namespace
{
using LoadFunction = itk::ObjectFactoryBase * (*)();

LoadFunction
FindLoadFunction()
{
  if (!dlopen(OCL_ITK_LIBRARY, RTLD_LAZY | RTLD_NOLOAD))
  {
    if (const char * const log = std::getenv("ITK_OCL_LOG"); log && std::strcmp(log, "1") == 0)
    {
      std::fputs("[ocl] The plug-in is ignored: this program does not use " OCL_ITK_LIBRARY
                 ". Build OclImaging against the program's ITK.\n",
                 stderr);
    }
    return nullptr;
  }
  // Never closed: filters may outlive the factory, which ITK unloads at exit. All functions are bound now, because a
  // missing one would later end the program.
  void * const library = dlopen(OCL_FACTORIES_LIBRARY, RTLD_NOW);
  void * const function = library ? dlsym(library, "OclImagingUsualFactory") : nullptr;
  if (!function)
  {
    std::fprintf(stderr,
                 "WARNING: OclImaging's plug-in is ignored: %s. Install an OpenCL loader if that is what is missing, "
                 "or else build the plug-in again.\n",
                 dlerror());
  }
  return reinterpret_cast<LoadFunction>(function);
}

const LoadFunction loadFunction = FindLoadFunction();
} // namespace

extern "C"
{
  /** Gives dlsym() its answer for itkLoad. */
  [[gnu::visibility("hidden")]] LoadFunction
  ResolveItkLoad()
  {
    return loadFunction;
  }

  [[gnu::ifunc("ResolveItkLoad"), gnu::visibility("default")]] itk::ObjectFactoryBase *
  itkLoad();
}

#else

#  include "itkMacro.h"

extern "C" itk::ObjectFactoryBase *
OclImagingUsualFactory();

extern "C" ITK_ABI_EXPORT itk::ObjectFactoryBase *
                          itkLoad()
{
  return OclImagingUsualFactory();
}

#endif
