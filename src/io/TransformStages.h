// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_TransformStages_h
#define src_io_TransformStages_h

#include "io/AnyImage.h"

#include "itkOclParameterMap.h"
#include "itkOclTransformFile.h"

// From ITK's transforms to the stages of an elastix chain.
namespace itk::ocl::io
{
/** The parts of a composite in the order in which they move a point, or else the transform itself. Never none. */
std::vector<OclAnyTransform::Pointer>
ListSteps(OclAnyTransform & transform);

/** The map of a stage that composes with the one before it. It lacks the key Transform, and the parameters, unless the
 * step is linear or a B-spline. */
OclParameterMap
DescribeStep(const OclAnyTransform & step);

/** Of a B-spline's control points, or of a field's vectors. */
AnyGrid
GridOfStep(const OclAnyTransform & step);

bool
IsField(const OclAnyTransform & step);

/** The vectors of a displacement field, in float as elastix reads them. */
AnyImage
FieldImageOf(const OclAnyTransform & field);
} // namespace itk::ocl::io

#endif
