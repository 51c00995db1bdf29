// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImageMapping_h
#define itkOclImageMapping_h

#include "itkOclGatherOps.h"
#include "itkOclImageLayout.h"
#include "itkOclResampleOps.h"

#include "itkTransform.h"

/** \file
 * Describes which input pixels ITK's shrink and resample filters read, round-off included. */

namespace itk::ocl
{
/** The pixels that ShrinkImageFilter picks. It finds them by a round trip through physical space. */
template <unsigned int VDimension, typename TFactors>
Lattice
ShrinkLatticeOf(const ImageBase<VDimension> & output, const ImageBase<VDimension> & input, const TFactors & factors)
{
  const Index<VDimension>                   first = output.GetLargestPossibleRegion().GetIndex();
  typename ImageBase<VDimension>::PointType point;
  output.TransformIndexToPhysicalPoint(first, point);
  const Index<VDimension> picked = input.TransformPhysicalPointToIndex(point);

  Lattice lattice;
  for (unsigned int axis = 0; axis < DeviceAxes(VDimension); ++axis)
  {
    lattice.step[axis] = factors[axis];
    lattice.offset[axis] = std::max<std::int64_t>(picked[axis] - first[axis] * lattice.step[axis], 0);
  }
  return lattice;
}

/** The matrix and offset of any linear transform. */
template <typename TValue, unsigned int VFrom, unsigned int VTo>
Affine
AffineOf(const Transform<TValue, VFrom, VTo> & transform)
{
  // So far out, the offset is lost in round-off and the matrix comes back to the last bit.
  constexpr TValue     distance = 0x1p80;
  Point<TValue, VFrom> point(TValue{ 0 });
  const auto           origin = transform.TransformPoint(point);

  Affine affine;
  for (unsigned int column = 0; column < DeviceAxes(VFrom); ++column)
  {
    point[column] = distance;
    const auto mapped = transform.TransformPoint(point);
    point[column] = 0;
    for (unsigned int row = 0; row < DeviceAxes(VTo); ++row)
    {
      affine.matrix[row][column] = (mapped[row] - origin[row]) / distance;
      affine.offset[row] = origin[row];
    }
  }
  return affine;
}

/** The mapping of ResampleImageFilter with a linear transform. It refers to its arguments. */
template <typename TCoordinate, typename TValue, unsigned int VOutput, unsigned int VInput>
Mapping
LinearMappingOf(const ImageBase<VOutput> &                 output,
                const ImageBase<VInput> &                  input,
                const Transform<TValue, VOutput, VInput> & transform)
{
  const auto mapIndex = [&output, &input, &transform](const Index<VOutput> & index) {
    Point<SpacePrecisionType, VOutput> point;
    output.TransformIndexToPhysicalPoint(index, point);
    const Point<TCoordinate, VInput>     mapped = transform.TransformPoint(point);
    ContinuousIndex<TCoordinate, VInput> position;
    static_cast<void>(input.TransformPhysicalPointToContinuousIndex(mapped, position));
    return position;
  };

  // The stock filter maps the ends of each line, and interpolates between them.
  const auto stockIndex = [mapIndex, whole = output.GetLargestPossibleRegion()](const Extent & pixel) {
    Index<VOutput> index{};
    std::copy_n(pixel.begin(), DeviceAxes(VOutput), index.begin());
    index[0] = whole.GetIndex(0);
    const auto start = mapIndex(index);
    index[0] += whole.GetSize(0);
    const auto end = mapIndex(index);

    const double share = static_cast<double>(pixel[0] - whole.GetIndex(0)) / static_cast<double>(whole.GetSize(0));
    Coordinates  position{};
    for (unsigned int axis = 0; axis < DeviceAxes(VInput); ++axis)
    {
      position[axis] = static_cast<TCoordinate>(start[axis] + share * (end[axis] - start[axis]));
    }
    return position;
  };
  return { GridOf(output), GridOf(input), AffineOf(transform), stockIndex };
}
} // namespace itk::ocl

#endif
