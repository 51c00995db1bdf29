// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMaskOps_h
#define itkOclMaskOps_h

#include "itkOclPass.h"

/** \file
 * Masking. */

namespace itk::ocl
{
/** Casts the input, but gives the outside pixel where the mask has the masking value. Both are the bytes of a pixel. */
OclImaging_EXPORT Pass
Mask(const Layout &            output,
     const Source &            mask,
     const std::vector<char> & maskingValue,
     const std::vector<char> & outsidePixel);
} // namespace itk::ocl

#endif
