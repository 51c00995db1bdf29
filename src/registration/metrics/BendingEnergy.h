// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_metrics_BendingEnergy_h
#define OclImaging_registration_metrics_BendingEnergy_h

#include "registration/Metric.h"

namespace itk::ocl::reg
{
/** The mean of the squared second derivatives of the stage's own transform. */
OclImaging_EXPORT Metric
BendingEnergy();
} // namespace itk::ocl::reg

#endif
