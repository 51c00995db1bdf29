// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/ItkTransforms.h"

#include "itkBSplineTransform.h"
#include "itkMatrixOffsetTransformBase.h"
#include "itkTransformFactory.h"

#include <mutex>

namespace itk::ocl::elx
{
void
RegisterTransforms()
{
  static std::once_flag once;
  std::call_once(once, [] {
    TransformFactoryBase::RegisterDefaultTransforms();
    TransformFactory<BSplineTransform<double, 2, 1>>::RegisterTransform();
    TransformFactory<BSplineTransform<double, 2, 2>>::RegisterTransform();
    TransformFactory<BSplineTransform<double, 3, 1>>::RegisterTransform();
    TransformFactory<BSplineTransform<double, 3, 2>>::RegisterTransform();
    TransformFactory<MatrixOffsetTransformBase<double, 2, 2>>::RegisterTransform();
    TransformFactory<MatrixOffsetTransformBase<double, 3, 3>>::RegisterTransform();
  });
}
} // namespace itk::ocl::elx
