// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_ItkTransforms_h
#define src_elastix_ItkTransforms_h

#include "itkOclParameterMap.h"
#include "itkOclTransformFile.h"

// Transforms come by name from ITK's factory, which has them compiled already. Failures throw std::invalid_argument.
namespace itk::ocl::elx
{
using Numbers = std::vector<double>;

/** Adds what the factory lacks: B-splines of order 1 and 2, and the affine base class that older ANTs writes. */
void
RegisterTransforms();

/** Such as "AffineTransform_double_3_3". */
std::string
TypeName(const std::string & className, unsigned int dimension);

/** Checks the numbers and their counts, which ITK's setters mostly do not. */
OclAnyTransform::Pointer
CreateTransform(const std::string & typeName, const Numbers & fixedParameters, const Numbers & parameters);

/** Throws unless it maps 2D to 2D or 3D to 3D and its numbers are within the limit. */
void
RequireUsable(const OclAnyTransform & transform);

OclAnyTransform::Pointer
AddTransforms(OclAnyTransform & first, OclAnyTransform & second);

/** Puts a map's transform after the steps before it, or adds it to them, as its HowToCombineTransforms says. */
void
AppendStep(std::vector<OclAnyTransform::Pointer> & steps, OclAnyTransform & step, const OclParameterMap & map);

enum class FieldInterpolation : std::uint8_t
{
  Nearest,
  Linear
};

/** Changes the image to what elastix would hold, and wraps it. */
OclAnyTransform::Pointer
MakeElastixField(DataObject & field, FieldInterpolation interpolation, bool keepsDirection);
} // namespace itk::ocl::elx

#endif
