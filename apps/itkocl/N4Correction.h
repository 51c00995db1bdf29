// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_itkocl_N4Correction_h
#define OclImaging_apps_itkocl_N4Correction_h

#include "N4Domain.h"
#include "N4Inputs.h"

namespace itk::ocl::apps
{
/** Both are in float, on the input's grid. */
struct N4Result
{
  io::AnyImage Corrected;
  io::AnyImage Field;
};

/** Estimates the field on the shrunken image, and divides the whole image by it. */
N4Result
CorrectBias(const N4Inputs & inputs, const N4Domain & domain, const N4Settings & settings);
} // namespace itk::ocl::apps

#endif
