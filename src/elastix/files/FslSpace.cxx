// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/FslSpace.h"

#include "detail/itkOclImageLayout.h"

#include "vnl/vnl_det.h"

namespace itk::ocl::elx
{
FslSpace::FslSpace(const ImageBase<3> & image)
{
  Affine fromIndex;
  Affine toIndex;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const bool   isReversed = axis == 0 && vnl_det(image.GetDirection().GetVnlMatrix()) > 0;
    const double spacing = image.GetSpacing()[axis];
    fromIndex.matrix[axis][axis] = isReversed ? -spacing : spacing;
    toIndex.matrix[axis][axis] = 1 / fromIndex.matrix[axis][axis];
    toIndex.offset[axis] = isReversed ? static_cast<double>(image.GetLargestPossibleRegion().GetSize(axis) - 1) : 0;
    fromIndex.offset[axis] = toIndex.offset[axis] * spacing;
  }
  const Grid grid = GridOf(image);
  ToLps = grid.indexToPoint.After(toIndex);
  FromLps = fromIndex.After(grid.pointToIndex);
}
} // namespace itk::ocl::elx
