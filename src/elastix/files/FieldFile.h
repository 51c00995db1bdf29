// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_FieldFile_h
#define src_elastix_FieldFile_h

#include "OclImagingElastixExport.h"
#include "elastix/files/FieldKind.h"
#include "itkDataObject.h"
#include "itkImageIOBase.h"

#include <filesystem>

namespace itk::ocl::elx
{
struct StoredField
{
  DataObject::Pointer Vectors; ///< An Image<Vector<double, D>, D>.
  FieldKind           Kind{};
};

/** Reads the pixels once `io` has read the header. Throws std::invalid_argument if the image is no field. */
OclImagingElastix_EXPORT StoredField
ReadField(ImageIOBase & io);

/** Throws OclFileError, which says what the file is, unless it is a displacement field that needs nothing else. */
OclImagingElastix_EXPORT void
RequireDisplacements(FieldKind kind, const std::filesystem::path & file);
} // namespace itk::ocl::elx

#endif
