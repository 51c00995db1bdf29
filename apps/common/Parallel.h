// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_Parallel_h
#define apps_common_Parallel_h

#include <cstddef>
#include <functional>

namespace itk::ocl::apps
{
/** Calls work(first, end) for parts of a loop over pixels, on several threads if it is long. */
void
SplitAmongThreads(std::size_t count, const std::function<void(std::size_t first, std::size_t end)> & work);
} // namespace itk::ocl::apps

#endif
