// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_factories_RegistrationOverrides_hxx
#define OclImaging_factories_RegistrationOverrides_hxx

#include "RegistrationOverrides.h"
#include "LinearMethodOverride.h"
#include "UsualTypes.h"
#include "itkOclRegistrationOverrides.h"

#include "itkEuler2DTransform.h"
#include "itkEuler3DTransform.h"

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
      using Value = typename TImage::PixelType;
      RegisterOclRegistrationOverrides<TImage, Value>(factory);
      RegisterOclRegistrationOverrides<TImage, double>(factory);

      // ANTs's rigid and affine stages.
      using Rigid = std::conditional_t<VDimension == 2, Euler2DTransform<Value>, Euler3DTransform<Value>>;
      LinearMethodOverride<ImageRegistrationMethodv4<TImage, TImage, Rigid>>::AddTo(factory);
      LinearMethodOverride<ImageRegistrationMethodv4<TImage, TImage, AffineTransform<Value, VDimension>>>::AddTo(
        factory);
    }
  });
}
} // namespace itk::ocl

#endif
