// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclWholeVolumes.h"

#include "blocks/Launching.h"
#include "detail/itkOclGatherOps.h"
#include "runtime/HostMemory.h"
#include "runtime/MemoryLock.h"
#include "runtime/MemoryPool.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
bool
NeedsHostConversion(const Job & job, ScalarType type)
{
  return type == ScalarType::Float64 && !job.GetDeviceInfo().HasDouble;
}

Volume
Convert(Job & job, const Volume & volume, ScalarType type)
{
  return RunWhole(job, volume, { GatherPass(volume.With(type)) });
}

Volume
Fetch(Job & job, const Source & source, bool mustCopy)
{
  const Layout &   layout = source.buffered;
  const MemoryLock lock(job.GetDevice(), MemoryLock::Kind::Exclusive);
  if (NeedsHostConversion(job, layout.type))
  {
    const auto * const       pixels = static_cast<const double *>(source.findOnHost());
    const std::vector<float> rounded(pixels, pixels + layout.ScalarCount());
    Volume                   volume = AllocateWhole(job, layout.With(ScalarType::Float32));
    job.Wait();
    job.UploadBlock(volume, rounded.data(), volume);
    return volume;
  }
  Volume volume = source.findOnDevice ? source.findOnDevice() : Volume();
  bool   isShared = volume.buffer != nullptr;
  if (!isShared)
  {
    volume = job.ReadHost(layout, source.findOnHost(), Lifetime::Lasting);
    isShared = volume.buffer->isBorrowed;
  }
  return volume.type != ScalarType::Float32 || (mustCopy && isShared) ? Convert(job, volume, ScalarType::Float32)
                                                                      : volume;
}
} // namespace

Volume
AllocateWhole(Job & job, const Layout & layout)
{
  const MemoryLock lock(job.GetDevice(), MemoryLock::Kind::Exclusive);
  return job.Allocate(layout, Lifetime::Lasting);
}

Volume
AllocateZeros(Job & job, const Layout & layout)
{
  const cl_long words = DivideUp(static_cast<std::int64_t>(layout.Bytes()), sizeof(cl_long));
  const Volume  zeros = AllocateWhole(job, { ScalarType::Int64, 1, 1, { {}, { words, 1, 1, 1 } } });
  ClearWords(job, zeros);
  return { layout, zeros.buffer };
}

Volume
ReadAsFloat(Job & job, const Source & source)
{
  return Fetch(job, source, false);
}

Volume
CopyAsFloat(Job & job, const Source & source)
{
  return Fetch(job, source, true);
}

void
WriteFromFloat(Job & job, const Volume & volume, const Sink & sink)
{
  const Volume floats{ sink.layout.With(ScalarType::Float32), volume.buffer };
  if (NeedsHostConversion(job, sink.layout.type))
  {
    std::vector<float> values(floats.ScalarCount());
    job.Download(floats, values.data());
    std::copy(values.begin(), values.end(), static_cast<double *>(sink.allocateOnHost()));
    return;
  }
  const Volume result = sink.layout.type == ScalarType::Float32 ? floats : Convert(job, floats, sink.layout.type);
  sink.staysOnDevice ? sink.keep(result) : job.Download(result, sink.allocateOnHost());
}

Volume
RunWhole(Job & job, Volume input, const Passes & passes)
{
  for (const Pass & pass : passes)
  {
    Volume output = AllocateWhole(job, pass.output);
    pass.run(job, input, output);
    input = std::move(output);
  }
  return input;
}
} // namespace itk::ocl
