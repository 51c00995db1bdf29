// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImage_h
#define itkOclImage_h

#include "detail/itkOclImageDataManager.h"
#include "detail/itkOclImageLayout.h"
#include "detail/itkOclResidency.h"

namespace itk
{
/** \class OclImage
 * \brief An Image whose pixels may stay on an OpenCL device between Ocl filters.
 *
 * Every other consumer sees ordinary pixels: Update(), stock filters, iterators and this class's accessors
 * download them when needed.
 *
 * Through a pointer to Image, GetPixel(), the ranges and the interpolators make no virtual call. On Linux, their first
 * access downloads the pixels all the same. On other systems, first call Update() on an image that lies in the middle
 * of a chain or was left on the device on purpose.
 *
 * An OclImage of vectors can be the field of a DisplacementFieldTransform, and the Ocl filters then read it where it
 * is. Outside Linux, call Update() on the field before SetDisplacementField() if stock code is to use the transform
 * before such a filter has.
 *
 * \sa OclVectorImage
 * \ingroup OclImaging
 */
template <typename TPixel, unsigned int VImageDimension = 2>
class ITK_TEMPLATE_EXPORT OclImage
  : public Image<TPixel, VImageDimension>
  , public ocl::DeviceImage
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclImage);

  using Self = OclImage;
  using Superclass = Image<TPixel, VImageDimension>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using ConstWeakPointer = WeakPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclImage, Image);

  using typename Superclass::IndexType;
  using typename Superclass::PixelContainer;
  using DataManagerType = OclImageDataManager<TPixel>;
  using AccessorFunctorType = DefaultPixelAccessorFunctor<Self>;
  using NeighborhoodAccessorFunctorType = NeighborhoodAccessorFunctor<Self>;

  template <typename UPixel, unsigned int UImageDimension = VImageDimension>
  using RebindImageType = OclImage<UPixel, UImageDimension>;

  template <typename UPixel, unsigned int UImageDimension = VImageDimension>
  struct Rebind
  {
    using Type = OclImage<UPixel, UImageDimension>;
  };

  /** Like Update(), but a result that an Ocl filter computes stays on the device. */
  void
  UpdateOnDevice()
  {
    ocl::UpdateOnDevice(*this);
  }

  /** Uploads the pixels and frees the host's buffer, so that filters need not upload them each time.
   * Pointers and iterators into the image become invalid. Does nothing if the device works on the host's memory. */
  void
  MoveToDevice()
  {
    if (!this->IsOnDevice())
    {
      this->Upload(ocl::LayoutOf(*this), this->GetBufferPointer());
    }
  }

  /** Downloads the pixels if they are on the device, and frees them there. */
  void
  MoveToHost() const
  {
    if (OclDataManager * const manager = Self::GetDataManager())
    {
      manager->MoveToHost();
    }
  }

  bool
  IsOnDevice() const
  {
    const OclDataManager * const manager = Self::GetDataManager();
    return manager && manager->IsOnDevice();
  }

  OclDataManager *
  GetDataManager() const final
  {
    return DataManagerType::Of(Superclass::GetPixelContainer());
  }

  void
  UpdateOutputData() override
  {
    const ocl::ImageRequest request(*this);
    Superclass::UpdateOutputData();
    request.Deliver();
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
  FillBuffer(const TPixel & value)
  {
    if (OclDataManager * const manager = Self::GetDataManager())
    {
      manager->MoveToHostUninitialized();
    }
    Superclass::FillBuffer(value);
  }

  void
  SetPixel(const IndexType & index, const TPixel & value)
  {
    this->GetPixel(index) = value;
  }

  const TPixel &
  GetPixel(const IndexType & index) const
  {
    this->MoveToHost();
    return Superclass::GetPixel(index);
  }

  TPixel &
  GetPixel(const IndexType & index)
  {
    this->MoveToHost();
    return Superclass::GetPixel(index);
  }

  const TPixel &
  operator[](const IndexType & index) const
  {
    return this->GetPixel(index);
  }

  TPixel &
  operator[](const IndexType & index)
  {
    return this->GetPixel(index);
  }

  const TPixel *
  GetBufferPointer() const override
  {
    this->MoveToHost();
    return Superclass::GetBufferPointer();
  }

  TPixel *
  GetBufferPointer() override
  {
    this->MoveToHost();
    return Superclass::GetBufferPointer();
  }

  const PixelContainer *
  GetPixelContainer() const
  {
    this->MoveToHost();
    return Superclass::GetPixelContainer();
  }

  PixelContainer *
  GetPixelContainer()
  {
    this->MoveToHost();
    return Superclass::GetPixelContainer();
  }

  NeighborhoodAccessorFunctorType
  GetNeighborhoodAccessor() const
  {
    return {};
  }

protected:
  OclImage() { this->SetPixelContainer(DataManagerType::New()); }
  ~OclImage() override = default;

  using Superclass::Graft;

private:
  bool
  OwnsPixelsAlone() const final
  {
    return DataManagerType::HasOneOwner(Superclass::GetPixelContainer());
  }

  OclDataManager &
  ProvideOwnDataManager() final
  {
    return DataManagerType::template ProvideFor<Superclass>(*this);
  }
};

namespace ocl
{
template <typename TPixel, unsigned int VImageDimension = 2>
using GPUImage = OclImage<TPixel, VImageDimension>;
} // namespace ocl
} // namespace itk

#endif
