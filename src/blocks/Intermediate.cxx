// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclIntermediate.h"

#include "runtime/EvictableVolume.h"
#include "runtime/HostMemory.h"

namespace itk::ocl
{
namespace
{
struct IntermediatePixels
{
  static constexpr HostAllocator Allocator{ [](std::size_t bytes) -> void * { return new char[bytes]; },
                                            [](void * pixels) { delete[] static_cast<char *>(pixels); } };

  std::shared_ptr<EvictableVolume> onDevice;
  std::unique_ptr<char[]>          onHost;
};
} // namespace

Source
MakeIntermediate(Job & job, const Source & source, const Passes & passes)
{
  const Layout layout = passes.back().output;
  const auto   pixels = std::make_shared<IntermediatePixels>();
  const auto   allocateOnHost = [&] {
    *pixels = {};
    pixels->onHost = AllocateOnHost(layout);
    return pixels->onHost.get();
  };
  const auto keep = [&](const Volume & result) {
    *pixels = { EvictableVolume::Create(result, &IntermediatePixels::Allocator), nullptr };
  };
  RunPasses(job, source, { { passes, { layout, true, allocateOnHost, keep } } });

  const auto findOnDevice = [pixels] { return pixels->onDevice ? pixels->onDevice->Use() : Volume(); };
  const auto findOnHost = [pixels] {
    if (!pixels->onHost)
    {
      pixels->onHost.reset(static_cast<char *>(pixels->onDevice->MoveOut()));
    }
    return pixels->onHost.get();
  };
  return { layout, layout.region, findOnDevice, findOnHost, [](const Volume &) {} };
}
} // namespace itk::ocl
