// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_WorkingSpace_h
#define OclImaging_elastix_WorkingSpace_h

#include "detail/itkOclRegistrar.h"
#include "detail/itkOclSeries.h"
#include "registration/TransformModel.h"

// A registration's images, points and transforms as its stages see them: with (UseDirectionCosines "false"), every
// image is turned about its origin to the identity direction.

namespace itk::ocl::elx
{
/** Throws unless the maps, images, points and initial transform are usable, and of one dimension. */
void
RequireUsable(const RegistrationRequest & request);

reg::Inputs
ToWorkingSpace(const RegistrationRequest & request, bool usesDirectionCosines, bool isSeries);

/** The fixed series' frames and their times in that space. */
SeriesGrid
FindWorkingSeries(const RegistrationImage & image, bool usesDirectionCosines);

/** The result refers to the transform. */
TransformTree
DescribeAnyTransform(const OclAnyTransform & transform);

/** The transform must be linear. */
reg::TransformResult
DescribeAsAffine(const OclAnyTransform & transform);
} // namespace itk::ocl::elx

#endif
