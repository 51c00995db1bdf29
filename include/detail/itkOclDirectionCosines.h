// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDirectionCosines_h
#define itkOclDirectionCosines_h

#include "detail/itkOclGeometry.h"
#include "itkOclTransformFile.h"

// With (UseDirectionCosines "false"), elastix works on copies of both images that are turned about their origins to the
// identity direction. Its transforms are then between these working spaces, and not between the physical ones.
namespace itk::ocl::elx
{
OclImagingElastix_EXPORT Grid
ToWorkingGrid(const Grid & physical, unsigned int dimension);

/** For a transform between the working spaces of two images, given by their physical grids. */
OclImagingElastix_EXPORT OclAnyTransform::Pointer
                         ToPhysicalTransform(const OclAnyTransform & working, const Grid & fixed, const Grid & moving);

/** The reverse of ToPhysicalTransform(). */
OclImagingElastix_EXPORT OclAnyTransform::Pointer
                         ToWorkingTransform(const OclAnyTransform & physical, const Grid & fixed, const Grid & moving);
} // namespace itk::ocl::elx

#endif
