// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_series_SeriesTransform_h
#define OclImaging_registration_series_SeriesTransform_h

#include "registration/TransformModel.h"

namespace itk::ocl::reg
{
/** A transform of that kind for each frame of a series. They share a centre or a grid, which lies in the fixed image
 * unless it follows the initial transforms. */
OclImaging_EXPORT TransformFactory
StackTransform(const TransformFactory & ofFrame, bool followsInitial = false);

struct TimeSplineOptions
{
  /** Of the nodes, in frames. One for each level of the stage. */
  std::vector<double> spacings;

  int order{ 3 };

  /** Whether the first frame follows the last. The spacing then grows until it divides the cycle. */
  bool isCyclic{};
};

/** The same, with parameters that are B-splines of time. */
OclImaging_EXPORT TransformFactory
TimeSplineTransform(const TransformFactory & ofFrame, const TimeSplineOptions & options);
} // namespace itk::ocl::reg

#endif
