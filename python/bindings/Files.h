// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_bindings_Files_h
#define OclImaging_bindings_Files_h

#include <mutex>

namespace itk::ocl::python
{
/** ITK's readers and writers are not thread-safe, and Python's threads rule out the programs' fork server. Take it
 * without the GIL. */
std::unique_lock<std::mutex>
LockFileFormats();
} // namespace itk::ocl::python

#endif
