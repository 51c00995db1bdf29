// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_metrics_Rigidity_h
#define OclImaging_registration_metrics_Rigidity_h

#include "registration/Metric.h"

namespace itk::ocl::reg
{
struct RigidityOptions
{
  /** The weights of the three conditions: no second derivatives, no strain, and no change of volume. */
  double linearity{ 1 };
  double orthonormality{ 1 };
  double properness{ 1 };
  /** A control point counts as much as the greater of these says. With neither, all count alike. */
  RigidityImages images{};
  /** Whether a control point passes through the initial transform on its way to the moving one of those. */
  bool appliesInitial{};
};

/** How far a cubic B-spline is from rigid at its control points. */
OclImaging_EXPORT Metric
Rigidity(const RigidityOptions & options);
} // namespace itk::ocl::reg

#endif
