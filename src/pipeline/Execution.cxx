// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclExecution.h"

#include "detail/itkOclInputKeepingScope.h"
#include "detail/itkOclResidency.h"
#include "runtime/Errors.h"
#include "runtime/HostBlock.h"
#include "runtime/MemoryPool.h"
#include "runtime/EvictableVolume.h"
#include "runtime/MemoryLock.h"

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

Source
Execution::MakeSource(const DataObject &            image,
                      const Layout &                buffered,
                      const Region &                wanted,
                      std::function<const void *()> findOnHost)
{
  this->RequireBuffered(buffered, wanted);
  const auto findOnDevice = [this, &image, buffered, wanted] {
    for (const auto & [original, evictable] : m_Copies)
    {
      if (Volume copy = original == &image ? evictable->Use() : Volume(); copy.buffer && copy.region.Contains(wanted))
      {
        return copy;
      }
    }
    return this->FindResident(image, buffered);
  };
  return { buffered, wanted, findOnDevice, std::move(findOnHost), [this, &image](const Volume & copy) {
            this->NoteCopy(image, copy);
          } };
}

Sink
Execution::MakeSink(DataObject & image, const Layout & layout, std::function<void *()> allocateOnHost)
{
  // A copy may be read until the image is written, which is in one of these two ways.
  const auto overwriteOnHost = [this, &image, allocate = std::move(allocateOnHost)] {
    this->ForgetCopies(image);
    return allocate();
  };
  const auto overwriteOnDevice = [this, &image](const Volume & result) {
    this->ForgetCopies(image);
    MakeResident(image, result);
  };
  if (!this->KeepsOnDevice(image))
  {
    return { layout, false, overwriteOnHost, [this, &image](const Volume & copy) { this->NoteCopy(image, copy); } };
  }
  // The last result goes first, so that its buffer can serve again.
  MakeResident(image, {});
  return { layout, true, overwriteOnHost, overwriteOnDevice };
}

void
Execution::NoteCopy(const DataObject & image, const Volume & copy)
{
  if (copy.buffer && !copy.buffer->isBorrowed && !this->UsesHostMemory())
  {
    m_Copies.emplace_back(&image, EvictableVolume::Create(copy, nullptr));
  }
}

void
Execution::ForgetCopies(const DataObject & image)
{
  const auto isOfImage = [&image](const auto & entry) { return entry.first == &image; };
  m_Copies.erase(std::remove_if(m_Copies.begin(), m_Copies.end(), isOfImage), m_Copies.end());
}

void
Execution::HoldMemoryLock()
{
  if (!m_MemoryLock)
  {
    m_MemoryLock = std::make_shared<MemoryLock>(this->GetDevice(), MemoryLock::Kind::Shared);
  }
}

Volume
Execution::BeginModifying(DataObject & input, const Layout & layout, const DataObject & output)
{
  this->HoldMemoryLock();
  this->ForgetCopies(input);
  this->ForgetCopies(output);
  Volume resident = this->FindResident(input, layout);
  m_ModifiedInput = &input;
  m_ModifiesOnlyCopy = resident.buffer || this->UsesHostMemory();
  return resident;
}

Volume
Execution::ReadWanted(const Source & source)
{
  this->HoldMemoryLock();
  Volume input = source.findOnDevice();
  if (!input.buffer)
  {
    const Layout slab = source.GetSlab();
    input = this->ReadHost(slab, HostBlock(source.buffered, source.findOnHost(), slab.region).GetFirstByte());
  }
  return Crop(*this, input, source.wanted);
}

Volume
Execution::OverwriteWhole(const Sink & sink)
{
  this->HoldMemoryLock();
  if (!sink.staysOnDevice)
  {
    return this->OverwriteHost(sink.layout, sink.allocateOnHost());
  }
  Volume output = this->Allocate(sink.layout, Lifetime::Lasting);
  sink.keep(output);
  return output;
}

bool
Execution::TryInPlace(const Source &                  source,
                      const Passes &                  passes,
                      DataObject &                    output,
                      const std::function<Volume()> & modify)
{
  if (InputKeepingScope::IsInForce())
  {
    return false;
  }
  // Until the input is released, its buffer can be neither evicted nor reused.
  const MemoryLock lock(this->GetDevice(), MemoryLock::Kind::Exclusive);
  try
  {
    const bool fits = TryPassesInPlace(*this, source, passes, modify);
    if (fits)
    {
      this->Complete();
    }
    return fits;
  }
  catch (const OclOutOfMemoryError &)
  {
    if (this->HasSpoiledInput())
    {
      throw;
    }
  }
  this->Abandon();
  m_ModifiedInput = nullptr;
  output.Initialize();
  return false;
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
  if (this->HasUnfinishedWork())
  {
    this->Finish();
  }
  this->ReleaseSpoiledInput();
  m_ModifiedInput = nullptr;
}

bool
Execution::HasSpoiledInput() const
{
  return m_ModifiedInput && m_ModifiesOnlyCopy && this->GetStatistics().Launches > 0;
}

bool
Execution::ReleaseSpoiledInput()
{
  if (!this->HasSpoiledInput())
  {
    return false;
  }
  // Queued kernels may still be writing to the buffer that this frees.
  this->Abandon();
  m_ModifiedInput->ReleaseData();
  return true;
}
} // namespace itk::ocl
