// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_mapping_KernelSplines_h
#define OclImaging_mapping_KernelSplines_h

#include "detail/itkOclTransformTree.h"

#include "itkTransformBase.h"

namespace itk::ocl
{
/** Shifts and scales alike along all axes, so that no two of the points are more than 1 apart. A spline's kernel is
 * then at most about 1 among its landmarks, and its weights tell how large the terms are that cancel. */
Affine
MapIntoUnitBall(const std::vector<Coordinates> & points, unsigned int dimension);

/** Fills the tree in if the transform is ITK's thin plate in 2D, or one of its four kernel splines in 3D. */
void
RecognizeKernelSpline(const TransformBaseTemplate<double> & transform, TransformTree & tree);
} // namespace itk::ocl

#endif
