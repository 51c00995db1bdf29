// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImageMapping_h
#define itkOclImageMapping_h

#include "detail/itkOclResampleOps.h"
#include "detail/itkOclTransformDescription.h"

/** \file
 * Describes which input pixels ITK's resample filter reads, round-off included. */

namespace itk::ocl
{
/** The mapping of ResampleImageFilter. It refers to its arguments. */
template <typename TCoordinate, typename TValue, unsigned int VOutput, unsigned int VInput>
Mapping
MappingOf(const ImageBase<VOutput> &                 output,
          const ImageBase<VInput> &                  input,
          const Transform<TValue, VOutput, VInput> & transform)
{
  const auto mapPixel = [&output, &input, &transform](const Extent & pixel) {
    return PositionOfPoint(input, Point<TCoordinate, VInput>(transform.TransformPoint(PointOfPixel(output, pixel))));
  };
  const auto mapEachPixel = [mapPixel](Extent pixel, std::int64_t count, Coordinates * positions) {
    for (std::int64_t step = 0; step < count; ++step, ++pixel[0])
    {
      positions[step] = ToCoordinates(mapPixel(pixel));
    }
  };
  // For a linear transform, the stock filter maps the ends of each line and interpolates between them.
  const auto mapLineEnds = [mapPixel, whole = ToRegion(output.GetLargestPossibleRegion())](
                             const Extent & first, std::int64_t count, Coordinates * positions) {
    const auto start = mapPixel({ whole.index[0], first[1], first[2], first[3] });
    const auto end = mapPixel({ whole.End(0), first[1], first[2], first[3] });
    for (std::int64_t step = 0; step < count; ++step)
    {
      const double share = static_cast<double>(first[0] + step - whole.index[0]) / static_cast<double>(whole.size[0]);
      for (unsigned int axis = 0; axis < DeviceAxes(VInput); ++axis)
      {
        positions[step][axis] = static_cast<TCoordinate>(start[axis] + share * (end[axis] - start[axis]));
      }
    }
  };
  return { DescribeTransform(output, transform),
           GridOf(input),
           transform.IsLinear() ? LineMap(mapLineEnds) : LineMap(mapEachPixel) };
}
} // namespace itk::ocl

#endif
