// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "resampling/TransformImages.h"

#include "common/Progress.h"
#include "resampling/Geometry.h"

#include "itkOclTransformToDisplacementFieldFilter.h"
#include "itkOclTransformToSpatialJacobianFilter.h"

#include <cstring>

namespace itk::ocl::apps
{
namespace
{
template <typename TFilter, unsigned int VDimension>
void
RunSampler(const Transform<double, VDimension, VDimension> & transform, const Grid & points, AnyImage & output)
{
  const auto filter = TFilter::New();
  filter->SetTransform(&transform);
  SetOutputGrid<VDimension>(*filter, points);
  ShowProgressOf(*filter);
  filter->Update();
  std::memcpy(output.GetBuffer(), filter->GetOutput()->GetBufferPointer(), output.GetSizeInBytes());
}

template <unsigned int D>
void
Sample(const OclAnyTransform & any, TransformQuantity quantity, const Grid & points, AnyImage & output)
{
  const auto & transform = dynamic_cast<const Transform<double, D, D> &>(any);
  switch (quantity)
  {
    case TransformQuantity::Displacement:
      return RunSampler<OclTransformToDisplacementFieldFilter<Image<Vector<float, D>, D>, double>>(
        transform, points, output);
    case TransformQuantity::JacobianDeterminant:
      return RunSampler<OclTransformToSpatialJacobianFilter<Image<float, D>>>(transform, points, output);
    case TransformQuantity::JacobianMatrix:
      return RunSampler<OclTransformToSpatialJacobianFilter<Image<Matrix<float, D, D>, D>>>(transform, points, output);
  }
}
} // namespace

PixelFormat
FormatOf(TransformQuantity quantity, unsigned int dimension)
{
  if (quantity == TransformQuantity::JacobianDeterminant)
  {
    return { ComponentType::Float32 };
  }
  // Few formats know matrices, so transformix writes them as vectors.
  return { ComponentType::Float32,
           quantity == TransformQuantity::Displacement ? dimension : dimension * dimension,
           IOPixelEnum::VECTOR };
}

AnyImage
SampleTransform(const OclAnyTransform & transform, TransformQuantity quantity, const Grid & points, const Grid & grid)
{
  AnyImage output(grid, FormatOf(quantity, transform.GetInputSpaceDimension()));
  (transform.GetInputSpaceDimension() == 2 ? Sample<2> : Sample<3>)(transform, quantity, points, output);
  return output;
}
} // namespace itk::ocl::apps
