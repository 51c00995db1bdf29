// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_HostMemory_h
#define OclImaging_runtime_HostMemory_h

#include "runtime/HostBlock.h"

/** \file
 * Large buffers on the host. */

namespace itk::ocl
{
constexpr std::size_t HugePageBytes = std::size_t{ 2 } << 20;

/** Asks for huge pages, which halve the cost of first touching a large new buffer. */
void
AdviseHugePages(void * host, std::size_t bytes);

/** Left uninitialised, so that threads can share the cost of first touching it. */
std::unique_ptr<char[]>
AllocateOnHost(const Layout & layout);

/** On ITK's threads. */
void
CopyOnHost(const HostBlock & from, void * dense);

/** What to throw in place of std::bad_alloc, which names no cause and which ITK's callers do not catch. */
[[noreturn]] void
ThrowHostShortage(const std::string & purpose);
} // namespace itk::ocl

#endif
