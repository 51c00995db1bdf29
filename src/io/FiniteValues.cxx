// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/FiniteValues.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace itk::ocl::io
{
namespace
{
/** Sets each value of `result` to operation(a, b), from the values of two images of its size and type. */
template <typename TOperation>
void
Combine(const AnyImage & first, const AnyImage & second, AnyImage & result, const TOperation & operation)
{
  const auto combine = [&](auto zero) {
    using Real = decltype(zero);
    const auto * const values = reinterpret_cast<const Real *>(first.GetBuffer());
    std::transform(values,
                   values + first.GetNumberOfPixels(),
                   reinterpret_cast<const Real *>(second.GetBuffer()),
                   reinterpret_cast<Real *>(result.GetBuffer()),
                   [&](Real a, Real b) { return static_cast<Real>(operation(a, b)); });
  };
  first.GetPixelFormat().Type == ScalarType::Float32 ? combine(0.0F) : combine(0.0);
}
} // namespace

AnyImage
WeightsOfFiniteValues(const AnyImage & values)
{
  AnyImage weights(values.GetGrid(), values.GetPixelFormat());
  Combine(values, values, weights, [](double value, double) { return std::isfinite(value); });
  return weights;
}

AnyImage
ZeroNonFiniteValues(const AnyImage & values)
{
  AnyImage finite(values.GetGrid(), values.GetPixelFormat());
  Combine(values, values, finite, [](double value, double) { return std::isfinite(value) ? value : 0; });
  return finite;
}

void
DivideByWeights(AnyImage & values, const AnyImage & weights, double leastWeight)
{
  Combine(values, weights, values, [leastWeight](double value, double weight) {
    return weight >= leastWeight ? value / weight : std::numeric_limits<double>::quiet_NaN();
  });
}
} // namespace itk::ocl::io
