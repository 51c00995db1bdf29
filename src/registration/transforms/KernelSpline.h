// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_transforms_KernelSpline_h
#define OclImaging_registration_transforms_KernelSpline_h

#include "registration/TransformModel.h"

namespace itk::ocl::reg
{
/** Solving for the spline takes a time that grows with their cube. */
constexpr std::size_t MostLandmarks = 500;

/** Of a volume's spline, as Deformation::Kind::Landmarks describes it. A 2D spline is always a thin plate. */
struct KernelSplineOptions
{
  double radialFactor{ 1 };
  double couplingFactor{};
  int    power{ 1 }; ///< 1 or 3.

  /** Above 0, the spline only approximates its landmarks. */
  double stiffness{};
};

/** A spline through the fixed points, whose parameters are where it takes them. These start at the moving points, if
 * there are any. */
OclImaging_EXPORT TransformFactory
KernelSplineTransform(const KernelSplineOptions & options);
} // namespace itk::ocl::reg

#endif
