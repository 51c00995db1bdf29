// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_metrics_VarianceOverTime_h
#define OclImaging_registration_metrics_VarianceOverTime_h

#include "registration/Metric.h"

namespace itk::ocl::reg
{
/** As if each sample took a few frames by chance. All frames are read all the same, with the weights that they would
 * have on average, which gives the same mean with less noise. */
struct FrameChoice
{
  int count{ std::numeric_limits<int>::max() };

  /** A frame that is never among those, but is added so many times. */
  int reference{};
  int repeats{};
};

/** The mean variance of a series' values over time, as a share of what it is without a transform. */
OclImaging_EXPORT Metric
VarianceOverTime(const FrameChoice & choice = {});
} // namespace itk::ocl::reg

#endif
