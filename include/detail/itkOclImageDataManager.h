// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImageDataManager_h
#define itkOclImageDataManager_h

#include "detail/itkOclDataManager.h"

#include "itkImportImageContainer.h"

#include <typeinfo>

namespace itk
{
/** \class OclImageDataManager
 * \brief The pixel container of an OclImage.
 *
 * Because the device buffer lives in the container, Graft(), in-place filters and ReleaseData() share it
 * or drop it just as they do a host buffer.
 *
 * \ingroup OclImaging
 */
template <typename TPixel>
class ITK_TEMPLATE_EXPORT OclImageDataManager final
  : public ImportImageContainer<SizeValueType, TPixel>
  , public OclDataManager
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclImageDataManager);

  using Self = OclImageDataManager;
  using Superclass = ImportImageContainer<SizeValueType, TPixel>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkFactorylessNewMacro(Self);
  itkTypeMacro(OclImageDataManager, ImportImageContainer);

  /** Null for a plain container. */
  static Self *
  Of(const Superclass * container)
  {
    // Several times cheaper than dynamic_cast, and GetPixel() pays for it.
    return container && typeid(*container) == typeid(Self) ? static_cast<Self *>(const_cast<Superclass *>(container))
                                                           : nullptr;
  }

  /** Whether no second image, and no caller of SetImportPointer(), expects results in the container. */
  static bool
  HasOneOwner(const Superclass * container)
  {
    return !container || (container->GetReferenceCount() == 1 && container->GetContainerManageMemory());
  }

  /** Stale pixels would otherwise be downloaded, only to be overwritten. */
  static void
  DropPixelsIfAway(const Superclass * container)
  {
    if (Self * const manager = Of(container); manager && manager->IsAway())
    {
      manager->SetDeviceVolume();
    }
  }

  /** Gives the image a new container if its present one is plain or has other owners. */
  template <typename TImage>
  static Self &
  ProvideFor(TImage & image)
  {
    if (!Of(image.GetPixelContainer()) || !HasOneOwner(image.GetPixelContainer()))
    {
      image.SetPixelContainer(New());
    }
    return *Of(image.GetPixelContainer());
  }

  void
  Register() const override
  {
    const_cast<Self *>(this)->PrepareForNewOwner();
    Superclass::Register();
  }

  void
  SetContainerManageMemory(bool manages) override
  {
    if (!manages)
    {
      this->MoveToHost();
    }
    Superclass::SetContainerManageMemory(manages);
  }

protected:
  OclImageDataManager()
    : OclDataManager(Allocator)
  {}
  ~OclImageDataManager() override { this->FreeBuffer(); }

  TPixel *
  AllocateElements(SizeValueType size, bool initialize) const override
  {
    // A buffer that exists is about to be copied into the new one.
    if (!const_cast<Self *>(this)->GetImportPointer())
    {
      this->DropDeviceVolume();
    }
    return Superclass::AllocateElements(size, initialize);
  }

  void
  DeallocateManagedMemory() override
  {
    this->FreeBuffer();
    this->DropDeviceVolume();
  }

  void
  FreeHostBuffer(std::size_t bytesOnDevice) override
  {
    this->FreeBuffer();
    this->SetContainerManageMemory(true);
    this->SetSize(bytesOnDevice / sizeof(TPixel));
    this->SetCapacity(this->Size());
  }

  void
  AdoptHostBuffer(void * pixels) override
  {
    this->SetImportPointer(static_cast<TPixel *>(pixels));
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "OnDevice: " << (this->IsOnDevice() ? "true" : "false") << std::endl;
  }

private:
  void
  FreeBuffer()
  {
    if (this->ReleaseIfGuarded(this->GetImportPointer(), this->GetContainerManageMemory()))
    {
      this->SetImportPointer(nullptr);
    }
    Superclass::DeallocateManagedMemory();
  }

  static void *
  AllocatePixels(std::size_t bytes)
  {
    return new TPixel[bytes / sizeof(TPixel)];
  }

  static void
  ReleasePixels(void * pixels)
  {
    delete[] static_cast<TPixel *>(pixels);
  }

  static constexpr ocl::HostAllocator Allocator{ AllocatePixels, ReleasePixels };
};
} // namespace itk

#endif
