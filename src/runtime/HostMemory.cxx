// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/HostMemory.h"

#include "itkMultiThreaderBase.h"

#ifdef __linux__
#  include <sys/mman.h>
#endif

namespace itk::ocl
{
void
AdviseHugePages([[maybe_unused]] void * host, [[maybe_unused]] std::size_t bytes)
{
#ifdef MADV_HUGEPAGE
  if (std::align(HugePageBytes, HugePageBytes, host, bytes))
  {
    madvise(host, bytes / HugePageBytes * HugePageBytes, MADV_HUGEPAGE);
  }
#endif
}

std::unique_ptr<char[]>
AllocateOnHost(const Layout & layout)
{
  std::unique_ptr<char[]> bytes(new (std::nothrow) char[layout.Bytes()]);
  if (!bytes)
  {
    ThrowHostShortage("a working buffer of " + layout.Describe());
  }
  AdviseHugePages(bytes.get(), layout.Bytes());
  return bytes;
}

void
CopyOnHost(const HostBlock & from, void * dense)
{
  // Pieces end at huge pages, because two threads that first touch one page would both clear it.
  const std::size_t skipped = reinterpret_cast<std::uintptr_t>(dense) % HugePageBytes;
  const std::size_t end = skipped + from.GetBytes();
  const auto        copyPiece = [&](SizeValueType piece) {
    const std::size_t start = std::max<std::size_t>(piece * HugePageBytes, skipped);
    const std::size_t bytes = std::min<std::size_t>((piece + 1) * HugePageBytes, end) - start;
    from.Read(start - skipped, bytes, static_cast<char *>(dense) + (start - skipped));
  };
  AdviseHugePages(dense, from.GetBytes());
  MultiThreaderBase::New()->ParallelizeArray(0, (end + HugePageBytes - 1) / HugePageBytes, copyPiece, nullptr);
}

void
ThrowHostShortage(const std::string & purpose)
{
  throw MemoryAllocationError("OclImaging",
                              0,
                              "The host has no memory left for " + purpose +
                                ". Close other programs, or stream the image in smaller pieces.",
                              "");
}
} // namespace itk::ocl
