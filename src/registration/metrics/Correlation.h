// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_metrics_Correlation_h
#define OclImaging_registration_metrics_Correlation_h

#include "registration/Metric.h"

namespace itk::ocl::reg
{
/** Minus the normalized correlation. */
OclImaging_EXPORT Metric
Correlation(bool subtractsMeans = true);
} // namespace itk::ocl::reg

#endif
