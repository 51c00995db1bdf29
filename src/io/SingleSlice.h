// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_SingleSlice_h
#define src_io_SingleSlice_h

#include "io/AnyImage.h"

namespace itk::ocl::io
{
/** The grid as elastix and transformix see it in a job of that dimension. ITK's reader, which they use, gives a volume
 * of one slice the identity direction when it reads it as 2D. This does the same, with a warning if that changes it. */
AnyGrid
WithElastixDirection(AnyGrid grid, std::size_t dimension, const std::string & name);

/** Shares the pixels. */
AnyImage
WithElastixDirection(AnyImage image, std::size_t dimension, const std::string & name);
} // namespace itk::ocl::io

#endif
