// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_factories_ParallelGzip_h
#define OclImaging_factories_ParallelGzip_h

#include <iosfwd>

namespace itk::ocl
{
/** Compresses the rest of the input on ITK's threads, into one gzip member that any reader opens. Returns whether all
 * of it was read and written. */
bool
CompressInParallel(std::istream & input, std::ostream & output);
} // namespace itk::ocl

#endif
