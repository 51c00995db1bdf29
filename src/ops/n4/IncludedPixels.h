// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_n4_IncludedPixels_h
#define OclImaging_ops_n4_IncludedPixels_h

#include "detail/itkOclBiasFieldOps.h"

namespace itk::ocl::n4
{
/** The pixels that are inside the mask and have a confidence above 0, in the image's order. */
struct IncludedPixels
{
  IncludedPixels(Job & job, const BiasFieldInputs & inputs);

  /** A buffer with one value for each. */
  Volume
  AllocateList(const Job & job, ScalarType type) const;

  std::int32_t count{};
  Volume       offsets;
  Volume       logarithms;
  Volume       weights;
};
} // namespace itk::ocl::n4

#endif
