// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/Components.h"

namespace itk::ocl::elx
{
namespace
{
const ComponentTable<int(const ParameterReader &)> &
GetInterpolators()
{
  static const ComponentTable<int(const ParameterReader &)> interpolators{
    { { "BSplineInterpolator BSplineInterpolatorFloat",
        "A B-spline.",
        { { "BSplineInterpolationOrder", "1", "From 0 to 5." } } },
      [](auto & keys) { return keys.Integer("BSplineInterpolationOrder", 0, reg::HighestSplineOrder); } },
    { { "ReducedDimensionBSplineInterpolator",
        "The same within each frame of a [series](series.md). So are the others, in a series.",
        { { "BSplineInterpolationOrder", "1", "From 0 to 5." } } },
      [](auto & keys) { return keys.Integer("BSplineInterpolationOrder", 0, reg::HighestSplineOrder); } },
    { { "LinearInterpolator", "The same as order 1.", {} }, [](auto &) { return 1; } },
    { { "NearestNeighborInterpolator", "The same as order 0.", {} }, [](auto &) { return 0; } }
  };
  return interpolators;
}
} // namespace

KeySection
ListInterpolatorKeys()
{
  return { "Interpolators",
           { { "Interpolator",
               "BSplineInterpolator",
               "Of the moving image. One of the components below, or one for each metric." } },
           ListComponents(GetInterpolators()) };
}

bool
NamesFrameInterpolator(const OclParameterMap & map)
{
  return map.GetString("Interpolator", "") == "ReducedDimensionBSplineInterpolator";
}

unsigned int
ReadInterpolationOrder(const ParameterReader & keys, std::size_t number)
{
  return ReadComponent(keys, "Interpolator", number, GetInterpolators());
}
} // namespace itk::ocl::elx
