// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_metrics_TissueVolume_h
#define OclImaging_registration_metrics_TissueVolume_h

#include "registration/Metric.h"

namespace itk::ocl::reg
{
/** The mean squared difference of tissue volume, for CT of the lungs. The value of tissue must be the greater. */
OclImaging_EXPORT Metric
TissueVolume(double air = -1000, double tissue = 55);
} // namespace itk::ocl::reg

#endif
