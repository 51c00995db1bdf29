// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRearrangeOps_h
#define itkOclRearrangeOps_h

#include "detail/itkOclScalarValue.h"
#include "itkOclPass.h"

namespace itk::ocl
{
/** Index i along an axis of the output reads the input at offset + i, or at offset - i, along that axis's source. */
struct Rearrangement
{
  std::array<unsigned int, MaximumDimension> sourceAxis{ 0, 1, 2, 3 };
  std::array<bool, MaximumDimension>         isFlipped{};
  Extent                                     offset{};

  /** The components of the pixels that lie outside the input. Empty for 0. */
  std::vector<ScalarValue> padding{};
};

/** Crops, pads, flips and permutes, with static_cast. With no input, all is padding. */
OclImaging_EXPORT Pass
Rearrange(const Layout & output, const Rearrangement & rearrangement);
} // namespace itk::ocl

#endif
