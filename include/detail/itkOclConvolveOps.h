// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclConvolveOps_h
#define itkOclConvolveOps_h

#include "itkOclPass.h"

/** \file
 * Separable convolution. */

namespace itk::ocl
{
/** Along one axis, weight k of output index i meets input index i * step + offset + k. */
struct AxisKernel
{
  unsigned int        axis{};
  std::vector<double> weights;
  std::int64_t        offset{};
  std::int64_t        step{ 1 };
  bool mirrors{ false }; ///< Past the edge: whether the line is mirrored, or else its last value repeats.
  /** With a step above 2: outputs 2i and 2i + 1 are what output i would be, and the result one pixel further on. */
  bool keepsPairs{ false };
};

/** The weights of ITK's GaussianOperator, centred. The variance is in pixels. */
OclImaging_EXPORT AxisKernel
GaussianKernel(unsigned int axis, double variance, double maximumError, unsigned int maximumWidth);

/** Applies the kernels in turn, at most one per axis, and keeps the output's type between them. */
OclImaging_EXPORT Passes
Convolve(const Layout & input, const Layout & output, const std::vector<AxisKernel> & axisKernels);
} // namespace itk::ocl

#endif
