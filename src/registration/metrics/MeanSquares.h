// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_metrics_MeanSquares_h
#define OclImaging_registration_metrics_MeanSquares_h

#include "registration/Metric.h"

namespace itk::ocl::reg
{
/** The mean squared difference. If it is normalized, the greatest possible difference counts as 10. */
OclImaging_EXPORT Metric
MeanSquares(bool isNormalized = false);
} // namespace itk::ocl::reg

#endif
