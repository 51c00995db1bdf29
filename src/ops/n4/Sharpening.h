// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_n4_Sharpening_h
#define OclImaging_ops_n4_Sharpening_h

#include "detail/itkOclBiasFieldOps.h"

namespace itk::ocl::n4
{
/** Of logarithms. The first bin lies at the least of them. */
struct Histogram
{
  float               least{};
  float               binWidth{};
  std::vector<double> counts;
};

/** For each bin, the intensity that is expected of its pixels once the blur of the bias field is undone. */
std::vector<float>
SharpenIntensities(const Histogram & histogram, const SharpeningSettings & settings);
} // namespace itk::ocl::n4

#endif
