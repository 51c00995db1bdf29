// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_InvertField_h
#define src_elastix_InvertField_h

#include "itkOclTransformFile.h"

namespace itk::ocl::elx
{
/** The inverse of an Image<Vector<double, D>, D> of displacements, as such an image on a grid that covers its results.
 * As in Slicer, the displacements at the field's edge go on outside it. Throws std::invalid_argument if it has no
 * inverse. */
DataObject::Pointer
InvertField(const DataObject & field);

/** The same for a DisplacementFieldTransform. */
OclAnyTransform::Pointer
InvertFieldTransform(const OclAnyTransform & transform);
} // namespace itk::ocl::elx

#endif
