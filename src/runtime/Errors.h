// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_Errors_h
#define OclImaging_runtime_Errors_h

#include "itkOclException.h"

#include <cstdint>
#include <string>

namespace itk::ocl
{
/** Such as "400 MiB" or "1.5 GiB". */
OclImaging_EXPORT std::string
                  FormatBytes(std::uint64_t bytes);

/** Whether an OpenCL status says that memory ran out. */
bool
IsOutOfMemory(int status);

/** An OpenCL status by name, with what the user can do about it. */
std::string
ExplainStatus(int status);

[[noreturn]] void
ThrowError(const std::string & message);

[[noreturn]] void
ThrowUnsupported(const std::string & message);
} // namespace itk::ocl

#endif
