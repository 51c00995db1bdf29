// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_series_TimeNodes_h
#define OclImaging_registration_series_TimeNodes_h

#include "OclImagingExport.h"

#include <vector>

namespace itk::ocl::reg
{
/** The evenly spaced times at which a series' transform has a set of parameters. Between them, each parameter is a
 * B-spline of time. Order 0 takes the nearest node, and so makes a stack of independent transforms. */
struct OclImaging_EXPORT TimeNodes
{
  struct Tap
  {
    int    node;
    double weight;
  };

  /** The nodes that reach a time. As in elastix, there are none where a spline lacks one, but a stack repeats its ends.
   */
  std::vector<Tap>
  Weigh(double time) const;

  int    count{ 1 };
  double first{};
  double spacing{ 1 };
  int    order{};
  bool   isCyclic{}; ///< Whether the first node follows the last.
};
} // namespace itk::ocl::reg

#endif
