// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_resampling_DirectionCosines_h
#define apps_resampling_DirectionCosines_h

#include "common/AnyImage.h"

#include "itkOclTransformChain.h"

// With (UseDirectionCosines "false"), elastix works on copies of both images whose direction is the identity.
namespace itk::ocl::apps
{
/** The fixed image's grid, as it is written to a file. Its axes have size 0 if the chain gives no Size. */
Grid
OutputGridOf(const OclTransformChain & chain);

/** The points of that grid as the chain's transform sees them. */
Grid
WorkingOutputGridOf(const OclTransformChain & chain);

/** The moving image's grid as the chain's transform sees it. */
Grid
WorkingGridOf(const OclTransformChain & chain, Grid moving);

/** The chain as a transform between the images' true spaces, which is what all other software expects. */
OclAnyTransform::Pointer
InTrueSpace(const OclTransformChain & chain, const Grid & moving);
} // namespace itk::ocl::apps

#endif
