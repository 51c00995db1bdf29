// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_metrics_PointDistance_h
#define OclImaging_registration_metrics_PointDistance_h

#include "registration/Metric.h"

namespace itk::ocl::reg
{
/** The mean distance between the inputs' corresponding points. It takes no samples. */
OclImaging_EXPORT Metric
PointDistance();
} // namespace itk::ocl::reg

#endif
