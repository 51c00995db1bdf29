// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImageLayout_h
#define itkOclImageLayout_h

#include "itkOclException.h"
#include "detail/itkOclGeometry.h"
#include "detail/itkOclScalarValue.h"

#include "itkDefaultConvertPixelTraits.h"
#include "itkImage.h"

#include <algorithm>
#include <cstring>
#include <type_traits>
#include <vector>

/** \file
 * Describes ITK's images in the plain terms of the compiled operations. */

namespace itk
{
template <typename TPixel, unsigned int VImageDimension>
class ITK_TEMPLATE_EXPORT VectorImage;
}

namespace itk::ocl
{
namespace detail
{
// Only the return types matter: the scalar that a pixel or an image consists of, or void.
template <typename TValue, unsigned int VLength>
TValue
ScalarOfPixel(const FixedArray<TValue, VLength> *);
template <typename TValue, unsigned int VRows, unsigned int VColumns>
TValue
ScalarOfPixel(const Matrix<TValue, VRows, VColumns> *);
template <typename TPixel, typename = std::enable_if_t<std::is_arithmetic_v<TPixel>>>
TPixel
ScalarOfPixel(const TPixel *);
void
ScalarOfPixel(...);

template <typename TPixel, unsigned int VDimension>
auto
ScalarOfImage(const Image<TPixel, VDimension> *) -> decltype(ScalarOfPixel(std::declval<const TPixel *>()));
template <typename TPixel, unsigned int VDimension>
TPixel
ScalarOfImage(const VectorImage<TPixel, VDimension> *);
void
ScalarOfImage(...);
} // namespace detail

template <typename TImage>
using ScalarOf = decltype(detail::ScalarOfImage(std::declval<const TImage *>()));

/** Whether kernels can work on this type of image. */
template <typename TImage>
constexpr bool HasDeviceForm = TImage::ImageDimension <= MaximumDimension && std::is_arithmetic_v<ScalarOf<TImage>> &&
                               !std::is_same_v<ScalarOf<TImage>, long double>;

/** Bounds loops over axes, so that they compile for images that have too many for the device. */
constexpr unsigned int
DeviceAxes(unsigned int dimension)
{
  return std::min(dimension, MaximumDimension);
}

template <unsigned int VDimension>
Region
ToRegion(const ImageRegion<VDimension> & region)
{
  Region plain;
  for (unsigned int axis = 0; axis < DeviceAxes(VDimension); ++axis)
  {
    plain.index[axis] = region.GetIndex(axis);
    plain.size[axis] = static_cast<std::int64_t>(region.GetSize(axis));
  }
  return plain;
}

template <unsigned int VDimension>
ImageRegion<VDimension>
ToImageRegion(const Region & plain)
{
  ImageRegion<VDimension> region;
  for (unsigned int axis = 0; axis < DeviceAxes(VDimension); ++axis)
  {
    region.SetIndex(axis, plain.index[axis]);
    region.SetSize(axis, static_cast<SizeValueType>(plain.size[axis]));
  }
  return region;
}

/** Throws OclUnsupportedError, for a type of image that has no device form. */
[[noreturn]] OclImaging_EXPORT void
RefuseImageType(unsigned int dimension);

/** The layout of the image's buffered region. */
template <typename TImage>
Layout
LayoutOf(const TImage & image)
{
  if constexpr (HasDeviceForm<TImage>)
  {
    using Pixel = typename TImage::PixelType;
    constexpr bool        hasFixedLength = std::is_same_v<Pixel, typename TImage::InternalPixelType>;
    constexpr std::size_t scalarBytes = sizeof(ScalarOf<TImage>);
    const unsigned int    components =
      hasFixedLength ? sizeof(Pixel) / scalarBytes : image.GetNumberOfComponentsPerPixel();
    return {
      ScalarTypeOf<ScalarOf<TImage>>(), components, TImage::ImageDimension, ToRegion(image.GetBufferedRegion())
    };
  }
  else
  {
    RefuseImageType(TImage::ImageDimension);
  }
}

/** The layout of the image's largest possible region. */
template <typename TImage>
Layout
WholeLayoutOf(const TImage & image)
{
  return LayoutOf(image).With(ToRegion(image.GetLargestPossibleRegion()));
}

/** The pixel's components, as they lie in an image. */
template <typename TPixel>
std::vector<char>
BytesOfPixel(const TPixel & pixel)
{
  using Traits = DefaultConvertPixelTraits<TPixel>;
  constexpr std::size_t size = sizeof(typename Traits::ComponentType);
  std::vector<char>     bytes(size * Traits::GetNumberOfComponents(pixel));
  for (unsigned int index = 0; index * size < bytes.size(); ++index)
  {
    const typename Traits::ComponentType component = Traits::GetNthComponent(index, pixel);
    std::memcpy(&bytes[index * size], &component, size);
  }
  return bytes;
}

template <typename TPixel>
std::vector<ScalarValue>
ComponentsOfPixel(const TPixel & pixel)
{
  using Traits = DefaultConvertPixelTraits<TPixel>;
  std::vector<ScalarValue> components(Traits::GetNumberOfComponents(pixel));
  for (unsigned int index = 0; index < components.size(); ++index)
  {
    components[index] = ScalarValueOf(Traits::GetNthComponent(index, pixel));
  }
  return components;
}

/** The image's spacing if a filter uses it, and otherwise 1. */
template <unsigned int VDimension>
Coordinates
SpacingOf(const ImageBase<VDimension> & image, bool isUsed = true)
{
  Coordinates spacing{ 1, 1, 1, 1 };
  std::copy_n(image.GetSpacing().Begin(), isUsed ? DeviceAxes(VDimension) : 0, spacing.begin());
  return spacing;
}

/** The geometry of the image's largest possible region. */
template <unsigned int VDimension>
Grid
GridOf(const ImageBase<VDimension> & image)
{
  Grid grid{ ToRegion(image.GetLargestPossibleRegion()), {}, {} };
  for (unsigned int row = 0; row < DeviceAxes(VDimension); ++row)
  {
    grid.indexToPoint.offset[row] = image.GetOrigin()[row];
    for (unsigned int column = 0; column < DeviceAxes(VDimension); ++column)
    {
      grid.indexToPoint.matrix[row][column] = image.GetDirection()(row, column) * image.GetSpacing()[column];
      grid.pointToIndex.matrix[row][column] = image.GetInverseDirection()(row, column) / image.GetSpacing()[row];
      grid.pointToIndex.offset[row] -= grid.pointToIndex.matrix[row][column] * image.GetOrigin()[column];
    }
  }
  return grid;
}
} // namespace itk::ocl

#endif
