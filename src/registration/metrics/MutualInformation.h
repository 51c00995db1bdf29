// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_metrics_MutualInformation_h
#define OclImaging_registration_metrics_MutualInformation_h

#include "registration/Metric.h"

namespace itk::ocl::reg
{
constexpr int MostHistogramBins = 512;

/** One axis of the joint histogram. */
struct HistogramOptions
{
  int    windowOrder{}; ///< Of the B-spline Parzen window, up to 3. The moving image's is at least 1.
  int    bins{ 32 };
  double marginRatio{ 0.01 }; ///< Room beyond each end of the values' range, as a share of it.
};

struct MutualInformationOptions
{
  HistogramOptions fixed{ 0 };
  HistogramOptions moving{ 3 };
  /** Whether the marginal entropies are divided by the joint one. */
  bool isNormalized{};
};

/** Minus the mutual information. */
OclImaging_EXPORT Metric
MutualInformation(const MutualInformationOptions & options);
} // namespace itk::ocl::reg

#endif
