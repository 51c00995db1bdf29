// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_Overlap_h
#define src_io_Overlap_h

#include "io/AnyImage.h"
#include "itkOclTransformFile.h"

namespace itk::ocl::io
{
/** Whether all of its values are equal. */
bool
IsBlank(const AnyImage & image);

/** For a result that is blank: warns, with both extents, if the transform takes the output grid past the input. The
 * grids have the transform's dimension. */
void
WarnIfNoOverlap(const OclAnyTransform & transform,
                const AnyGrid &         output,
                const AnyGrid &         input,
                const std::string &     inputName);
} // namespace itk::ocl::io

#endif
