// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclExecution.h"

#include "itkOclResidency.h"
#include "runtime/Errors.h"
#include "runtime/MemoryPool.h"

namespace itk::ocl
{
void
RefuseImageType(unsigned int dimension)
{
  ThrowUnsupported(dimension > MaximumDimension
                     ? "images of " + std::to_string(dimension) + " dimensions have no device form. Use at most " +
                         std::to_string(MaximumDimension) + '.'
                     : "this type of image has no device form. Use an Image, OclImage or VectorImage of scalars, "
                       "RGB(A) pixels or vectors.");
}

Execution::Execution(std::string operation, bool consumerReadsDevice)
  : Job(std::move(operation))
  , m_ConsumerReadsDevice(consumerReadsDevice)
{}

bool
Execution::KeepsOnDevice(const DataObject & output) const
{
  const auto * const image = dynamic_cast<const DeviceImage *>(&output);
  return m_ConsumerReadsDevice && !this->UsesHostMemory() && image && image->OwnsPixelsAlone();
}

void
Execution::RequireBuffered(const Layout & buffered, const Region & wanted) const
{
  if (wanted.PixelCount() == 0)
  {
    this->Refuse("the input is empty. Give it at least one pixel.");
  }
  if (!buffered.region.Contains(wanted))
  {
    this->Fail("the input's buffer of " + buffered.Describe() + " does not cover the region that is needed, " +
               buffered.With(wanted).Describe() +
               ". Allocate the whole input. If a filter ran in place on it, fill it again.");
  }
}

void
Execution::RequireBuffer(const Layout & layout, std::size_t bytes) const
{
  if (bytes < layout.Bytes())
  {
    this->Fail("an image of " + layout.Describe() + " has a buffer of " + FormatBytes(bytes) +
               ". Call Allocate() after setting its regions.");
  }
}

Volume
Execution::FindResident(const DataObject & image, const Layout & layout) const
{
  const auto * const           deviceImage = dynamic_cast<const DeviceImage *>(&image);
  const OclDataManager * const manager = deviceImage ? deviceImage->GetDataManager() : nullptr;
  const Volume                 held = manager ? manager->GetDeviceVolume() : Volume();
  if (!held.buffer || held.buffer->device != &this->GetDevice())
  {
    return {};
  }
  this->RequireBuffer(layout, held.Bytes());
  return { layout, held.buffer };
}

Volume
Execution::ReadSlab(const Layout & buffered, const void * host, const Region & wanted)
{
  Layout       slab = buffered;
  std::int64_t skipped = 0;
  for (unsigned int axis = MaximumDimension; axis-- > 0;)
  {
    skipped += (wanted.index[axis] - buffered.region.index[axis]) * buffered.Stride(axis);
    slab.region.index[axis] = wanted.index[axis];
    slab.region.size[axis] = wanted.size[axis];
    if (wanted.size[axis] > 1)
    {
      break;
    }
  }
  return this->ReadHost(slab, static_cast<const char *>(host) + skipped * SizeOf(slab.type));
}

Volume
Execution::AllocateResident(DataObject & output, const Layout & layout) const
{
  // The last result goes first, so that its buffer can serve again.
  MakeResident(output, {});
  return MakeResident(output, this->Allocate(layout, Lifetime::Lasting));
}

Volume
Execution::MakeResident(DataObject & output, const Volume & volume)
{
  dynamic_cast<DeviceImage &>(output).ProvideOwnDataManager().SetDeviceVolume(volume);
  return volume;
}

void
Execution::Complete()
{
  // From here on a download may overwrite the input's host buffer too.
  m_ModifiesOnlyCopy = true;
  this->Finish();
  this->ReleaseSpoiledInput();
}

bool
Execution::ReleaseSpoiledInput()
{
  if (!m_ModifiedInput || !m_ModifiesOnlyCopy || this->GetStatistics().Launches == 0)
  {
    return false;
  }
  // Queued kernels may still be writing to the buffer that this frees.
  this->Drain();
  m_ModifiedInput->ReleaseData();
  return true;
}
} // namespace itk::ocl
