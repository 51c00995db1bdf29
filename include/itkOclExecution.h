// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclExecution_h
#define itkOclExecution_h

#include "itkOclGatherOps.h"
#include "itkOclImageLayout.h"

namespace itk::ocl
{
/** \class Execution
 * \brief A filter's job: gives it the pixels of its images, by intent, wherever they are.
 *
 * An output is never uploaded, and an input that is on the device is never copied.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT Execution : public Job
{
public:
  /** With consumerReadsDevice, outputs that are OclImages stay on the device. */
  Execution(std::string operation, bool consumerReadsDevice);

  /** The input's requested region. */
  template <typename TImage>
  Volume
  Read(const TImage * input)
  {
    return Crop(*this, this->ReadAtLeast(input), ToRegion(input->GetRequestedRegion()));
  }

  /** The input's requested region, or more where that saves a copy. */
  template <typename TImage>
  Volume
  ReadAtLeast(const TImage * input)
  {
    const Layout layout = LayoutOf(*input);
    const Region wanted = ToRegion(input->GetRequestedRegion());
    this->RequireBuffered(layout, wanted);
    const Volume resident = this->FindResident(*input, layout);
    return resident.buffer ? resident : this->ReadSlab(layout, this->HostPixelsOf(*input, layout), wanted);
  }

  /** The output's requested region, for kernels to fill. */
  template <typename TImage>
  Volume
  Overwrite(TImage * output)
  {
    output->SetBufferedRegion(output->GetRequestedRegion());
    const Layout layout = LayoutOf(*output);
    if (this->KeepsOnDevice(*output))
    {
      return this->AllocateResident(*output, layout);
    }
    output->Allocate();
    return this->OverwriteHost(layout, this->HostPixelsOf(*output, layout));
  }

  /** Hands the input's buffered pixels to the output, for kernels to change in place. The input is then released. */
  template <typename TImage>
  Volume
  Modify(const TImage * input, TImage * output)
  {
    const Layout layout = LayoutOf(*input);
    Volume       volume = this->FindResident(*input, layout);
    m_ModifiedInput = const_cast<TImage *>(input);
    m_ModifiesOnlyCopy = volume.buffer || this->UsesHostMemory();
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

  /** Reads the least contiguous part of the buffer that covers the wanted region. */
  Volume
  ReadSlab(const Layout & buffered, const void * host, const Region & wanted);

  Volume
  AllocateResident(DataObject & output, const Layout & layout) const;

  static Volume
  MakeResident(DataObject & output, const Volume & volume);

  /** Finishes the job, and releases an input that was changed in place. */
  void
  Complete();

  /** After a failure: releases an input that is half changed, and says whether there was one. */
  bool
  ReleaseSpoiledInput();

  bool         m_ConsumerReadsDevice;
  DataObject * m_ModifiedInput{ nullptr };
  bool         m_ModifiesOnlyCopy{ false };
};
} // namespace itk::ocl

#endif
