// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_factories_UsualTypes_h
#define OclImaging_factories_UsualTypes_h

#include "itkBinaryBallStructuringElement.h"
#include "itkCovariantVector.h"
#include "itkImage.h"
#include "itkVector.h"

#include <type_traits>

/** \file
 * The types that OclFactories::Register() covers, in the terms of OclImagingFilterList.cmake. */

namespace itk::ocl
{
template <typename TImage>
constexpr bool IsReal = std::is_floating_point_v<typename TImage::PixelType>;

template <typename TImage, typename TPixel>
constexpr bool HasPixel = std::is_same_v<typename TImage::PixelType, TPixel>;

template <typename TImage, typename TPixel>
using ImageLike = Image<TPixel, TImage::ImageDimension>;

/** Of float, unless the image is of double. */
template <typename TImage>
using RealLike = ImageLike<TImage, std::common_type_t<typename TImage::PixelType, float>>;

template <typename TImage>
using GradientLike = ImageLike<TImage, CovariantVector<typename TImage::PixelType, TImage::ImageDimension>>;

/** A displacement field of the image's dimension. */
template <typename TImage, typename TValue = typename TImage::PixelType>
using FieldLike = ImageLike<TImage, Vector<TValue, TImage::ImageDimension>>;

template <unsigned int VDimension, typename... TPixels, typename TFunction>
void
ForEachImageOf(const TFunction & function)
{
  (function(static_cast<Image<TPixels, VDimension> *>(nullptr)), ...);
}

template <unsigned int... VDimensions, typename TFunction>
void
ForEachUsualImageOf(const TFunction & function)
{
  (ForEachImageOf<VDimensions, OCL_USUAL_PIXELS>(function), ...);
}

/** Calls the function with a null pointer to each type of image. The build's options name the types. */
template <typename TFunction>
void
ForEachUsualImage(const TFunction & function)
{
  ForEachUsualImageOf<OCL_USUAL_DIMENSIONS>(function);
}
} // namespace itk::ocl

#endif
