// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_transforms_BSpline_h
#define OclImaging_registration_transforms_BSpline_h

#include "registration/TransformModel.h"

namespace itk::ocl::reg
{
struct BSplineOptions
{
  struct Level
  {
    /** Of the control points. It is physical, and along the fixed image's axes. */
    Coordinates spacing{};
    /** So many control points at each edge hardly move. */
    int passiveEdgeWidth{};
  };

  /** One for each level of the stage. */
  std::vector<Level> levels;
  int                order{ 3 };
};

/** The control points cover the fixed image, or what the initial transform makes of it. */
OclImaging_EXPORT TransformFactory
BSplineTransform(const BSplineOptions & options);
} // namespace itk::ocl::reg

#endif
