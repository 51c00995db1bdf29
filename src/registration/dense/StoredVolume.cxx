// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclStoredVolume.h"

#include "registration/ImageCache.h"
#include "runtime/HostMemory.h"

namespace itk::ocl
{
StoredVolume
StoreOnHost(const Layout & layout)
{
  return { { layout, nullptr }, AllocateOnHost(layout) };
}

StoredVolume
ViewOnHost(const Layout & layout, const void * pixels)
{
  return { { layout, nullptr }, { static_cast<char *>(const_cast<void *>(pixels)), [](const char *) {} } };
}

void
CopyFromHost(const StoredVolume & volume, void * host)
{
  CopyOnHost({ volume, volume.onHost.get() }, host);
}

void
CopyToHost(Job & job, const StoredVolume & volume, void * host)
{
  volume.onHost ? CopyFromHost(volume, host) : job.Download(volume, host);
}

Source
ToSource(Job & job, const StoredVolume & volume)
{
  return volume.onHost ? reg::SourceOf(volume, volume.onHost) : volume.buffer ? reg::SourceOf(job, volume) : Source();
}

void
RunPass(Job & job, const Pass & pass, const StoredVolume & input, const StoredVolume & output)
{
  if (output.onHost)
  {
    const Sink sink{ output, false, [&] { return output.onHost.get(); }, [](const Volume &) {} };
    RunPasses(job, ToSource(job, input), { { { pass }, sink } });
    return;
  }
  Volumes inputs{ input };
  for (const OtherInput & other : pass.otherInputs)
  {
    inputs.push_back(other.source.findOnDevice());
  }
  pass.runOnAll ? pass.runOnAll(job, inputs, { output }) : pass.run(job, input, output);
}
} // namespace itk::ocl
