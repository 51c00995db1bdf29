// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_AffineMap_h
#define src_elastix_AffineMap_h

#include "detail/itkOclGeometry.h"
#include "itkOclTransformFile.h"

namespace itk::ocl::elx
{
/** From RAS to LPS, or back. */
OclImagingElastix_EXPORT Affine
FlipBetweenRasAndLps();

/** ITK's AffineTransform for the first axes of the map. */
OclImagingElastix_EXPORT OclAnyTransform::Pointer
                         MakeAffineTransform(const Affine & map, unsigned int dimension);

/** One AffineTransform in place of a composite whose steps are all linear. */
OclAnyTransform::Pointer
MergeLinearSteps(const OclAnyTransform & composite);
} // namespace itk::ocl::elx

#endif
