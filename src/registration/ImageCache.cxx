// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/ImageCache.h"

#include "registration/DeviceMemory.h"
#include "runtime/Device.h"
#include "runtime/HostMemory.h"

namespace itk::ocl::reg
{
Volume
ImageCache::Find(const RegistrationImage & image) const
{
  const Layout layout = image.GetLayout();
  Volume       found = image.findOnDevice ? image.findOnDevice() : Volume();
  if (!found.buffer || found.buffer->device != &m_Job.GetDevice())
  {
    found = {};
    const auto copy = m_Copies.find(image.GetHostPixels());
    found = copy == m_Copies.end() ? Volume() : copy->second->Use();
  }
  return found.buffer && found.Bytes() >= layout.Bytes() ? Volume{ layout, found.buffer } : Volume();
}

Volume
ImageCache::Upload(const RegistrationImage & image)
{
  const void * const   pixels = image.GetHostPixels();
  const AllocationLock lock(m_Job);
  Volume               copy = m_Job.ReadHost(image.GetLayout(), pixels, Lifetime::Lasting);
  if (!m_Job.UsesHostMemory())
  {
    m_Copies[pixels] = EvictableVolume::Create(copy, nullptr);
  }
  return copy;
}

Source
ImageCache::SourceOf(const RegistrationImage & image)
{
  // A copy is worth keeping if it leaves room to make a level in one piece.
  const Layout        layout = image.GetLayout();
  const std::uint64_t ample = layout.Bytes() + 2 * layout.With(ScalarType::Float32).Bytes();
  const bool          isReadable = layout.type != ScalarType::Float64 || m_Job.GetDeviceInfo().HasDouble;
  if (isReadable && !m_Job.UsesHostMemory() && !this->Find(image).buffer &&
      layout.Bytes() <= m_Job.GetDeviceInfo().LargestAllocationBytes)
  {
    if (const AllocationLock lock(m_Job); m_Job.GetDevice().pool.GetRoom(ample) >= ample)
    {
      this->Upload(image);
    }
  }
  return { layout,
           layout.region,
           [this, &image] { return this->Find(image); },
           [&image] { return image.GetHostPixels(); },
           [](const Volume &) {} };
}

Volume
ImageCache::Make(const RegistrationImage & image, const Passes & passes)
{
  if (passes.empty())
  {
    const Volume found = this->Find(image);
    return found.buffer ? found : this->Upload(image);
  }

  // Work that does not fit in one piece ends on the host.
  const Layout &    made = passes.back().output;
  Volume            result;
  std::vector<char> onHost;
  const auto        allocateOnHost = [&] {
    onHost.resize(made.Bytes());
    return onHost.data();
  };
  RunPasses(m_Job,
            this->SourceOf(image),
            { { passes, { made, true, allocateOnHost, [&](const Volume & volume) { result = volume; } } } });
  if (!result.buffer)
  {
    const AllocationLock lock(m_Job);
    result = m_Job.SendLargeParameters(made, onHost.data());
  }
  return result;
}

std::shared_ptr<const void>
ImageCache::MakeOnHost(const RegistrationImage & image, const Passes & passes)
{
  if (passes.empty())
  {
    return { image.GetHostPixels(), [](const void *) {} };
  }
  const Layout &          made = passes.back().output;
  std::shared_ptr<char[]> result = AllocateOnHost(made);
  RunPasses(
    m_Job, this->SourceOf(image), { { passes, { made, false, [&] { return result.get(); }, [](const Volume &) {} } } });
  m_Job.Finish();
  return result;
}

Source
SourceOf(const Layout & layout, const std::shared_ptr<const void> & hostPixels)
{
  return {
    layout, layout.region, [] { return Volume(); }, [hostPixels] { return hostPixels.get(); }, [](const Volume &) {}
  };
}

Source
SourceOf(Job & job, const Volume & volume)
{
  const auto download = [&job, volume, copy = std::make_shared<std::vector<char>>()] {
    if (copy->empty())
    {
      copy->resize(volume.Bytes());
      job.Download(volume, copy->data());
    }
    return copy->data();
  };
  return { volume, volume.region, [volume] { return volume; }, download };
}
} // namespace itk::ocl::reg
