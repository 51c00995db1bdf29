// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_SampleJacobian_h
#define apps_itkocl_SampleJacobian_h

#include "io/AnyTransformix.h"

namespace itk::ocl::apps
{
/** The determinant or the matrix. Unlike transformix, it takes the slopes at a field's outer nodes from the inner side,
 * because the flat rim would make false folds there. */
io::AnyImage
SampleJacobian(const OclAnyTransform & transform, const io::AnyGrid & grid, io::TransformQuantity quantity);

/** -1 if most of these Jacobian determinants are negative, as those of a mirror are, and otherwise 1. */
float
FindOrientation(const io::AnyImage & determinants);
} // namespace itk::ocl::apps

#endif
