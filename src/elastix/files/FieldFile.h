// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_FieldFile_h
#define src_elastix_FieldFile_h

#include "OclImagingElastixExport.h"
#include "itkDataObject.h"
#include "itkImageIOBase.h"

namespace itk::ocl::elx
{
/** OclReadDisplacementField() once `io` has read the header. Throws std::invalid_argument if the image is no field. */
OclImagingElastix_EXPORT DataObject::Pointer
                         ReadField(ImageIOBase & io);
} // namespace itk::ocl::elx

#endif
