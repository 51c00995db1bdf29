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
/** Sets each value to operation(value, that of the other image), which has the same size and type. */
template <typename TOperation>
void
Combine(AnyImage & image, const AnyImage & other, const TOperation & operation)
{
  const auto combine = [&](auto zero) {
    using Real = decltype(zero);
    auto * const values = reinterpret_cast<Real *>(image.GetBuffer());
    std::transform(values,
                   values + image.GetNumberOfPixels(),
                   reinterpret_cast<const Real *>(other.GetBuffer()),
                   values,
                   [&](Real a, Real b) { return static_cast<Real>(operation(a, b)); });
  };
  image.GetPixelFormat().Type == ScalarType::Float32 ? combine(0.0F) : combine(0.0);
}
} // namespace

void
ReplaceByWeights(AnyImage & values)
{
  Combine(values, values, [](double value, double) { return std::isfinite(value); });
}

void
ZeroNonFiniteValues(AnyImage & values)
{
  Combine(values, values, [](double value, double) { return std::isfinite(value) ? value : 0; });
}

void
DivideByWeights(AnyImage & values, const AnyImage & weights, double leastWeight)
{
  Combine(values, weights, [leastWeight](double value, double weight) {
    return weight >= leastWeight ? value / weight : std::numeric_limits<double>::quiet_NaN();
  });
}
} // namespace itk::ocl::io
