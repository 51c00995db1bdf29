// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/AffineMap.h"

#include "elastix/files/ItkTransforms.h"

#include "itkTransform.h"

namespace itk::ocl::elx
{
namespace
{
template <unsigned int VDimension>
Affine
AffineOf(const OclAnyTransform & any)
{
  const auto & transform = dynamic_cast<const Transform<double, VDimension, VDimension> &>(any);
  const auto   offset = transform.TransformPoint(Point<double, VDimension>(0.0));
  Affine       map;
  for (unsigned int column = 0; column < VDimension; ++column)
  {
    Vector<double, VDimension> axis(0.0);
    axis[column] = 1;
    axis = transform.TransformVector(axis);
    for (unsigned int row = 0; row < VDimension; ++row)
    {
      map.matrix[row][column] = axis[row];
    }
    map.offset[column] = offset[column];
  }
  return map;
}
} // namespace

Affine
FlipBetweenRasAndLps()
{
  Affine flip = Affine::Identity();
  flip.matrix[0][0] = flip.matrix[1][1] = -1;
  return flip;
}

OclAnyTransform::Pointer
MakeAffineTransform(const Affine & map, unsigned int dimension)
{
  Numbers parameters;
  for (unsigned int row = 0; row < dimension; ++row)
  {
    parameters.insert(parameters.end(), map.matrix[row].begin(), map.matrix[row].begin() + dimension);
  }
  parameters.insert(parameters.end(), map.offset.begin(), map.offset.begin() + dimension);
  return OclMakeTransform(TypeName("AffineTransform", dimension), Numbers(dimension), parameters);
}

OclAnyTransform::Pointer
MergeLinearSteps(const OclAnyTransform & composite)
{
  const unsigned int dimension = composite.GetInputSpaceDimension();
  return MakeAffineTransform((dimension == 2 ? AffineOf<2> : AffineOf<3>)(composite), dimension);
}
} // namespace itk::ocl::elx
