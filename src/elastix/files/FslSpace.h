// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_FslSpace_h
#define src_elastix_FslSpace_h

#include "OclImagingElastixExport.h"
#include "detail/itkOclGeometry.h"
#include "itkImageBase.h"

namespace itk::ocl::elx
{
/** FSL's coordinates of an image are its indices times its spacing. If the image's axes are right-handed, the first
 * index counts from the far end. */
struct OclImagingElastix_EXPORT FslSpace
{
  explicit FslSpace(const ImageBase<3> & image);

  Affine ToLps;
  Affine FromLps;
};
} // namespace itk::ocl::elx

#endif
