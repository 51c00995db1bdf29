// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_nifti_NiftiGeometry_h
#define src_io_formats_nifti_NiftiGeometry_h

#include "io/AnyImage.h"
#include "io/formats/nifti/NiftiHeader.h"

namespace itk::ocl::io
{
/** The grid in LPS, millimetres and seconds. It takes the form that ITK does, and warns if the other disagrees. */
AnyGrid
ReadNiftiGrid(const nifti_image & header);

/** Sets the spacing, the units and the forms. The header already has the grid's size. */
void
StoreNiftiGrid(const AnyGrid & grid, nifti_image & header);
} // namespace itk::ocl::io

#endif
