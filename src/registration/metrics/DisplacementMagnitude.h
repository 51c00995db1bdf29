// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_metrics_DisplacementMagnitude_h
#define OclImaging_registration_metrics_DisplacementMagnitude_h

#include "registration/Metric.h"

namespace itk::ocl::reg
{
/** The mean squared displacement of the whole transform. A stage that minimizes it inverts its initial transform. */
OclImaging_EXPORT Metric
DisplacementMagnitude();
} // namespace itk::ocl::reg

#endif
