// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_WorkingSpace_h
#define OclImaging_elastix_WorkingSpace_h

#include "detail/itkOclRegistrar.h"
#include "registration/Registration.h"

// A registration's images, points and transforms as its stages see them: with (UseDirectionCosines "false"), every
// image is turned about its origin to the identity direction.

namespace itk::ocl::elx
{
/** Throws unless the images and points are usable, and of one dimension. */
void
RequireUsable(const RegistrationRequest & request);

/** Without the initial transform. */
reg::Inputs
ToWorkingSpace(const RegistrationRequest & request, bool usesDirectionCosines);

/** From the image's true points to its working ones, or back. */
OclAnyTransform::Pointer
MakeTurn(const RegistrationImage & image, bool goesBack);

/** The result refers to the transform. */
TransformTree
DescribeAnyTransform(const OclAnyTransform & transform);

/** The transform must be linear. */
reg::TransformEntries
DescribeAsAffine(const OclAnyTransform & transform);

/** What elastix would write for a stage with these parameters. */
OclParameterMap
MakeTransformMap(const OclParameterMap &       parameters,
                 const RegistrationImage &     fixed,
                 const reg::TransformEntries & entries);
} // namespace itk::ocl::elx

#endif
