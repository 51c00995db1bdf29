// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_factories_RegistrationOverrides_hxx
#define OclImaging_factories_RegistrationOverrides_hxx

#include "RegistrationOverrides.h"
#include "UsualTypes.h"
#include "itkOclRegistrationOverrides.h"

namespace itk::ocl
{
template <unsigned int VDimension>
void
AddRegistrationOverrides(OclObjectFactory & factory)
{
  ForEachUsualImage([&factory](auto * image) {
    using TImage = std::remove_pointer_t<decltype(image)>;
    if constexpr (TImage::ImageDimension == VDimension && IsReal<TImage>)
    {
      RegisterOclRegistrationOverrides<TImage, typename TImage::PixelType>(factory);
      RegisterOclRegistrationOverrides<TImage, double>(factory);
    }
  });
}
} // namespace itk::ocl

#endif
