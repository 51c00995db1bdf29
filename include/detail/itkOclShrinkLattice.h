// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclShrinkLattice_h
#define itkOclShrinkLattice_h

#include "detail/itkOclGatherOps.h"
#include "detail/itkOclImageLayout.h"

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
} // namespace itk::ocl

#endif
