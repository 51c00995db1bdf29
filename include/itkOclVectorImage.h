// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclVectorImage_h
#define itkOclVectorImage_h

#include "detail/itkOclImageDataManager.h"
#include "detail/itkOclImageLayout.h"
#include "detail/itkOclResidency.h"

#include "itkVectorImage.h"

namespace itk
{
/** \class OclVectorImage
 * \brief A VectorImage whose pixels may stay on an OpenCL device between Ocl filters, as those of an OclImage do.
 *
 * None of VectorImage's accessors is virtual, so OclImage's rule for systems other than Linux applies to them all.
 *
 * GetNameOfClass() gives "VectorImage", because ITK's readers and writers tell the pixels' layout by that name.
 *
 * \sa OclImage
 * \ingroup OclImaging
 */
template <typename TPixel, unsigned int VImageDimension = 3>
class ITK_TEMPLATE_EXPORT OclVectorImage
  : public VectorImage<TPixel, VImageDimension>
  , public ocl::DeviceImage
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclVectorImage);

  using Self = OclVectorImage;
  using Superclass = VectorImage<TPixel, VImageDimension>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using ConstWeakPointer = WeakPointer<const Self>;
  using DataManagerType = OclImageDataManager<TPixel>;
  using typename Superclass::IndexType;
  using typename Superclass::PixelContainer;
  using typename Superclass::PixelType;

  itkNewMacro(Self);

  /** \copydoc OclImage::UpdateOnDevice */
  void
  UpdateOnDevice()
  {
    ocl::UpdateOnDevice(*this);
  }

  void
  UpdateOutputData() override
  {
    const ocl::ImageRequest request(*this);
    Superclass::UpdateOutputData();
    request.Deliver();
  }

  bool
  IsOnDevice() const
  {
    return Self::GetDataManager() && Self::GetDataManager()->IsOnDevice();
  }

  /** \copydoc OclImage::MoveToDevice */
  void
  MoveToDevice()
  {
    if (!this->IsOnDevice())
    {
      this->Upload(ocl::LayoutOf(*this), this->GetBufferPointer());
    }
  }

  OclDataManager *
  GetDataManager() const final
  {
    return DataManagerType::Of(Superclass::GetPixelContainer());
  }

  /** \copydoc OclImage::MoveToHost */
  void
  MoveToHost() const
  {
    if (OclDataManager * const manager = Self::GetDataManager())
    {
      manager->MoveToHost();
    }
  }

  void
  Allocate(bool initializePixels = false) override
  {
    DataManagerType::DropPixelsIfAway(Superclass::GetPixelContainer());
    Superclass::Allocate(initializePixels);
  }

  /** Pixels that are on a device stay there. */
  void
  Graft(const Superclass * image) override
  {
    const OclDataManager::SharingScope scope;
    Superclass::Graft(image);
  }

  void
  FillBuffer(const PixelType & value)
  {
    this->OnHost().FillBuffer(value);
  }

  void
  SetPixel(const IndexType & index, const PixelType & value)
  {
    this->OnHost().SetPixel(index, value);
  }

  /** The result refers to the image's buffer. */
  PixelType
  GetPixel(const IndexType & index)
  {
    return this->OnHost().GetPixel(index);
  }
  const PixelType
  GetPixel(const IndexType & index) const
  {
    return this->OnHost().GetPixel(index);
  }

  PixelType
  operator[](const IndexType & index)
  {
    return this->GetPixel(index);
  }
  const PixelType
  operator[](const IndexType & index) const
  {
    return this->GetPixel(index);
  }

  TPixel *
  GetBufferPointer()
  {
    return this->OnHost().GetBufferPointer();
  }
  const TPixel *
  GetBufferPointer() const
  {
    return this->OnHost().GetBufferPointer();
  }

  PixelContainer *
  GetPixelContainer()
  {
    return this->OnHost().GetPixelContainer();
  }
  const PixelContainer *
  GetPixelContainer() const
  {
    return this->OnHost().GetPixelContainer();
  }

protected:
  OclVectorImage() { this->SetPixelContainer(DataManagerType::New()); }
  ~OclVectorImage() override = default;

  using Superclass::Graft;

private:
  Superclass &
  OnHost() const
  {
    this->MoveToHost();
    return const_cast<Self &>(*this);
  }

  OclDataManager &
  ProvideOwnDataManager() final
  {
    return DataManagerType::template ProvideFor<Superclass>(*this);
  }

  bool
  OwnsPixelsAlone() const final
  {
    return DataManagerType::HasOneOwner(Superclass::GetPixelContainer());
  }
};
} // namespace itk

#endif
