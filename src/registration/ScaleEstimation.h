// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_ScaleEstimation_h
#define OclImaging_registration_ScaleEstimation_h

#include "registration/Cost.h"

namespace itk::ocl::reg
{
/** For each parameter of a linear transform, the mean square of how far a change of 1 moves a point. */
std::vector<double>
EstimateScales(const Cost & cost);
} // namespace itk::ocl::reg

#endif
