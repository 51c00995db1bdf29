// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclResidency.h"

#include "itkOclJob.h"
#include "runtime/MemoryLock.h"

#include "itkProcessObject.h"

namespace itk::ocl
{
namespace
{
thread_local UpdateScope * innermostScope = nullptr;

/** False from before the object's source updates its own inputs until it has finished. */
bool
IsCurrent(DataObject * object)
{
  return !object || !object->GetSource() ||
         (object->GetUpdateMTime() >= object->GetPipelineMTime() && !object->GetDataReleased() &&
          !object->RequestedRegionIsOutsideOfTheBufferedRegion());
}

bool
IsRequestedForDevice(UpdateScope * scope, const DataObject & image)
{
  auto * const consumer = dynamic_cast<DeviceConsumerScope *>(scope);
  return consumer && consumer->Claim(image);
}
} // namespace

DeviceImage::~DeviceImage() = default;

void
DeviceImage::Upload(const Layout & layout, const void * host)
{
  Job job("OclImage::MoveToDevice");
  if (job.UsesHostMemory() || layout.Bytes() == 0)
  {
    return;
  }
  if (!host)
  {
    job.Fail("the image of " + layout.Describe() + " has no pixels. Call Allocate() or Update() first.");
  }
  const MemoryLock lock(job.GetDevice(), MemoryLock::Kind::Exclusive);
  Volume           volume = job.ReadHost(layout, host, Lifetime::Lasting);
  job.Finish();
  this->ProvideOwnDataManager().SetDeviceVolume(std::move(volume));
}

void
MoveToHost(const DataObject * object)
{
  const auto * const image = dynamic_cast<const DeviceImage *>(object);
  if (OclDataManager * const manager = image ? image->GetDataManager() : nullptr)
  {
    manager->MoveToHost();
  }
}

void
UpdateOnDevice(DataObject & object)
{
  object.UpdateOutputInformation();
  object.PropagateRequestedRegion();
  const DeviceConsumerScope consumer({ &object });
  object.UpdateOutputData();
}

UpdateScope::UpdateScope()
  : m_Outer(std::exchange(innermostScope, this))
{}

UpdateScope::~UpdateScope()
{
  innermostScope = m_Outer;
}

DeviceConsumerScope::DeviceConsumerScope(std::vector<DataObject *> objects)
  : m_Objects(std::move(objects))
{}

bool
DeviceConsumerScope::Claim(const DataObject & image)
{
  // The update of a plain image leaves no scope. While an earlier object is stale, its source is the one that asks.
  while (m_Next < m_Objects.size() && m_Objects[m_Next] != &image && IsCurrent(m_Objects[m_Next]))
  {
    ++m_Next;
  }
  const bool isDirect = m_Next < m_Objects.size() && m_Objects[m_Next] == &image;
  m_Next += isDirect ? 1 : 0;
  return isDirect;
}

ImageRequest::ImageRequest(const DataObject & image)
  : m_Image(image)
  , m_AcceptsDevice(IsRequestedForDevice(m_Outer, image))
{}

bool
ImageRequest::AcceptsDevice(const DataObject * output)
{
  const auto * const request = dynamic_cast<const ImageRequest *>(innermostScope);
  return request && &request->m_Image == output && request->m_AcceptsDevice;
}

void
ImageRequest::Deliver() const
{
  if (m_AcceptsDevice)
  {
    return;
  }
  MoveToHost(&m_Image);
  if (const auto source = m_Image.GetSource())
  {
    // Registration methods update a pyramid once, and then read every level.
    for (const auto & output : source->GetOutputs())
    {
      MoveToHost(output);
    }
  }
}
} // namespace itk::ocl
