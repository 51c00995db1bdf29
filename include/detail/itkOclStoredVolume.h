// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclStoredVolume_h
#define itkOclStoredVolume_h

#include "itkOclPass.h"

namespace itk::ocl
{
/** Pixels that are either in the volume's buffer or, if it has none, on the host. Copies share them. */
struct StoredVolume : Volume
{
  std::shared_ptr<char[]> onHost{};

  bool
  Exists() const
  {
    return buffer || onHost;
  }

  /** The same memory, read in another way. */
  StoredVolume
  As(const Layout & layout) const
  {
    return { { layout, buffer }, onHost };
  }
};

/** Undefined content. */
OclImaging_EXPORT StoredVolume
StoreOnHost(const Layout & layout);

/** The result does not own the pixels, and nothing may write to it. */
OclImaging_EXPORT StoredVolume
ViewOnHost(const Layout & layout, const void * pixels);

/** For a volume that is on the host. */
OclImaging_EXPORT void
CopyFromHost(const StoredVolume & volume, void * host);

/** From either side. It waits for the pixels. */
OclImaging_EXPORT void
CopyToHost(Job & job, const StoredVolume & volume, void * host);

/** Of a volume that does not exist, it is the source of an operation with no input. */
OclImaging_EXPORT Source
ToSource(Job & job, const StoredVolume & volume);

/** On the device, this only queues the pass, with whole volumes. On the host, it runs in blocks if need be. All the
 * volumes, and the pass's other inputs, must be on the same side. */
void
RunPass(Job & job, const Pass & pass, const StoredVolume & input, const StoredVolume & output);
} // namespace itk::ocl

#endif
