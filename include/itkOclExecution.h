// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclExecution_h
#define itkOclExecution_h

#include "detail/itkOclGatherOps.h"
#include "detail/itkOclImageLayout.h"
#include "detail/itkOclResidency.h"

namespace itk::ocl
{
class EvictableVolume;
class MemoryLock;

/** \class Execution
 * \brief A filter's job: gives it the pixels of its images, by intent, wherever they are.
 *
 * Run() works on images of any size. Read(), Overwrite() and Modify() give whole regions, which must fit the device.
 * An output is never uploaded, and an input that is on the device is never copied.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT Execution : public Job
{
public:
  /** With consumerReadsDevice, outputs that are OclImages stay on the device. */
  Execution(std::string operation, bool consumerReadsDevice);

  /** Makes the output's requested region from the input's. The input may be an output that is already made. */
  template <typename TInput, typename TOutput>
  void
  Run(const TInput * input, const Passes & passes, TOutput * output)
  {
    const Source source = this->SourceOf(input);
    RunPasses(*this, source, { { passes, this->SinkOf(output) } });
  }

  /** For passes that read no image. */
  template <typename TOutput>
  void
  Run(const Passes & passes, TOutput * output)
  {
    RunPasses(*this, {}, { { passes, this->SinkOf(output) } });
  }

  /** Works in the input's buffer if all of it fits the device, and then releases the input. Otherwise it is Run(). */
  template <typename TImage>
  void
  RunInPlace(const TImage * input, const Passes & passes, TImage * output)
  {
    if (!this->TryInPlace(
          this->SourceOf(input), passes, *output, [this, input, output] { return this->Modify(input, output); }))
    {
      this->Run(input, passes, output);
    }
  }

  /** The input's requested region, for RunPasses(). One upload serves the whole execution, while there is room. */
  template <typename TImage>
  Source
  SourceOf(const TImage * input)
  {
    const Layout layout = LayoutOf(*input);
    return this->MakeSource(*input, layout, ToRegion(input->GetRequestedRegion()), [this, input, layout] {
      return this->HostPixelsOf(*input, layout);
    });
  }

  /** The output's requested region, for RunPasses(). */
  template <typename TImage>
  Sink
  SinkOf(TImage * output)
  {
    output->SetBufferedRegion(output->GetRequestedRegion());
    const Layout layout = LayoutOf(*output);
    return this->MakeSink(*output, layout, [this, output, layout] {
      output->Allocate();
      return this->HostPixelsOf(*output, layout);
    });
  }

  /** The input's requested region. */
  template <typename TImage>
  Volume
  Read(const TImage * input)
  {
    return this->ReadWanted(this->SourceOf(input));
  }

  /** The output's requested region, for kernels to fill. */
  template <typename TImage>
  Volume
  Overwrite(TImage * output)
  {
    return this->OverwriteWhole(this->SinkOf(output));
  }

  /** Hands the input's buffered pixels to the output, for kernels to change in place. The input is then released. */
  template <typename TImage>
  Volume
  Modify(const TImage * input, TImage * output)
  {
    const Layout layout = LayoutOf(*input);
    Volume       volume = this->BeginModifying(*const_cast<TImage *>(input), layout, *output);
    output->SetBufferedRegion(input->GetBufferedRegion());
    if (this->KeepsOnDevice(*output))
    {
      return MakeResident(
        *output,
        volume.buffer ? volume : this->ReadHost(layout, this->HostPixelsOf(*input, layout), Lifetime::Lasting));
    }
    if (volume.buffer)
    {
      output->Allocate();
      this->DeliverTo(volume, this->HostPixelsOf(*output, layout));
      return volume;
    }
    output->Graft(input);
    return this->ModifyHost(layout, this->HostPixelsOf(*output, layout));
  }

  /** Whether this output will be left on the device. */
  bool
  KeepsOnDevice(const DataObject & output) const;

private:
  friend class Dispatcher;

  template <typename TImage>
  void *
  HostPixelsOf(const TImage & image, const Layout & layout) const
  {
    if constexpr (HasDeviceForm<TImage>)
    {
      MoveToHost(&image);
      const auto * const pixels = image.GetBufferPointer();
      this->RequireBuffer(layout, pixels ? image.GetPixelContainer()->Size() * sizeof(*pixels) : 0);
      return const_cast<typename TImage::InternalPixelType *>(pixels);
    }
    else
    {
      RefuseImageType(TImage::ImageDimension);
    }
  }

  void
  RequireBuffered(const Layout & buffered, const Region & wanted) const;

  void
  RequireBuffer(const Layout & layout, std::size_t bytes) const;

  /** The volume has no buffer unless the image is on this job's device. */
  Volume
  FindResident(const DataObject & image, const Layout & layout) const;

  Source
  MakeSource(const DataObject &            image,
             const Layout &                buffered,
             const Region &                wanted,
             std::function<const void *()> findOnHost);

  Sink
  MakeSink(DataObject & image, const Layout & layout, std::function<void *()> allocateOnHost);

  void
  NoteCopy(const DataObject & image, const Volume & copy);

  void
  ForgetCopies(const DataObject & image);

  /** Whole volumes cannot be evicted, so work that plans with all the memory waits until they are given back. */
  void
  HoldMemoryLock();

  /** The input's volume, if it is on this job's device. */
  Volume
  BeginModifying(DataObject & input, const Layout & layout, const DataObject & output);

  Volume
  ReadWanted(const Source & source);

  Volume
  OverwriteWhole(const Sink & sink);

  bool
  TryInPlace(const Source & source, const Passes & passes, DataObject & output, const std::function<Volume()> & modify);

  static Volume
  MakeResident(DataObject & output, const Volume & volume);

  /** Finishes the job, and releases an input that was changed in place. */
  void
  Complete();

  bool
  HasSpoiledInput() const;

  /** After a failure: releases an input that is half changed, and says whether there was one. */
  bool
  ReleaseSpoiledInput();

  std::shared_ptr<MemoryLock> m_MemoryLock;
  bool                        m_ConsumerReadsDevice;
  DataObject *                m_ModifiedInput{ nullptr };
  bool                        m_ModifiesOnlyCopy{ false };
  /** Of images that are on the host. */
  std::vector<std::pair<const DataObject *, std::shared_ptr<EvictableVolume>>> m_Copies;
};
} // namespace itk::ocl

#endif
