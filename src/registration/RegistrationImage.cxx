// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclRegistrationImage.h"

namespace itk::ocl
{
Layout
RegistrationImage::GetLayout() const
{
  return { type, components, this->CountFrames() > 1 ? MaximumDimension : dimension, grid.region };
}

const void *
RegistrationImage::GetHostPixels() const
{
  return findOnHost ? findOnHost() : pixels;
}
} // namespace itk::ocl
