// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclTransformDescription_h
#define itkOclTransformDescription_h

#include "detail/itkOclImageLayout.h"
#include "detail/itkOclTransformTree.h"

#include "itkTransform.h"

/** \file
 * Describes ITK's transforms in the plain terms of the compiled operations. */

namespace itk::ocl
{
template <typename TValue, unsigned int VDimension>
Coordinates
ToCoordinates(const FixedArray<TValue, VDimension> & values)
{
  Coordinates coordinates{};
  std::copy_n(values.begin(), DeviceAxes(VDimension), coordinates.begin());
  return coordinates;
}

template <typename TValue, unsigned int VDimension>
Point<TValue, VDimension>
ToPoint(const Coordinates & coordinates)
{
  Point<TValue, VDimension> point(TValue{ 0 });
  std::copy_n(coordinates.begin(), DeviceAxes(VDimension), point.begin());
  return point;
}

template <unsigned int VDimension>
Point<SpacePrecisionType, VDimension>
PointOfPixel(const ImageBase<VDimension> & image, const Extent & pixel)
{
  Index<VDimension> index{};
  std::copy_n(pixel.begin(), DeviceAxes(VDimension), index.begin());
  Point<SpacePrecisionType, VDimension> point;
  image.TransformIndexToPhysicalPoint(index, point);
  return point;
}

/** The continuous index of a point, computed in the point's type as ITK does. */
template <typename TValue, unsigned int VDimension>
ContinuousIndex<TValue, VDimension>
PositionOfPoint(const ImageBase<VDimension> & image, const Point<TValue, VDimension> & point)
{
  ContinuousIndex<TValue, VDimension> position;
  static_cast<void>(image.TransformPhysicalPointToContinuousIndex(point, position));
  return position;
}

/** A Linear tree if the map claims to be linear and is, and otherwise an Opaque one. */
OclImaging_EXPORT TransformTree
DescribePointMap(PointMap map, bool claimsLinearity, ScalarType precision);

template <typename TValue, unsigned int VFrom, unsigned int VTo>
TransformTree
DescribeAsWhole(const Transform<TValue, VFrom, VTo> & transform)
{
  const auto map = [&transform](const Coordinates & point) {
    return ToCoordinates(transform.TransformPoint(ToPoint<TValue, VFrom>(point)));
  };
  return DescribePointMap(map, transform.IsLinear(), ScalarTypeOf<TValue>());
}

/** Looks inside the transforms that have a device form. Compiled once, for float and double in 1 to 4 dimensions. */
template <typename TValue, unsigned int VDimension>
OclImaging_EXPORT TransformTree
DescribeParts(const Transform<TValue, VDimension, VDimension> & transform);

/** The transform as seen from the output's pixels. The result refers to both. */
template <typename TValue, unsigned int VFrom, unsigned int VTo>
OutputMapping
DescribeTransform(const ImageBase<VFrom> & output, const Transform<TValue, VFrom, VTo> & transform)
{
  OutputMapping mapping{ GridOf(output), {}, [&output](const Extent & pixel) {
                          return ToCoordinates(PointOfPixel(output, pixel));
                        } };
  if constexpr (VFrom == VTo && VFrom <= MaximumDimension &&
                (std::is_same_v<TValue, float> || std::is_same_v<TValue, double>))
  {
    mapping.transform = DescribeParts(transform);
  }
  else
  {
    mapping.transform = DescribeAsWhole(transform);
  }
  return mapping;
}

/** Lets stock code call TransformPoint() although the transform has a field on a device. Describing it does that. */
template <typename TValue, unsigned int VFrom, unsigned int VTo>
void
PrepareForStockCode(const ImageBase<VFrom> & output, const Transform<TValue, VFrom, VTo> & transform)
{
  DescribeTransform(output, transform);
}
} // namespace itk::ocl

#endif
