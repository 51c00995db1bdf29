// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_Brightness_h
#define apps_itkocl_Brightness_h

#include "io/AnyImage.h"

namespace itk::ocl::apps
{
/** The mean of the channels in float, without an alpha channel. */
io::AnyImage
BrightnessOf(const io::AnyImage & image);
} // namespace itk::ocl::apps

#endif
