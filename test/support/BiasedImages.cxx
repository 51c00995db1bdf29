// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/BiasedImages.h"

#include <cmath>

namespace test
{
std::vector<float>
MakeBiasedValues(Random & random, const ocl::Region & region)
{
  std::vector<float> values(region.PixelCount());
  for (std::size_t pixel = 0; pixel < values.size(); ++pixel)
  {
    double squaredRadius = 0;
    double logBias = 0;
    auto   rest = static_cast<std::int64_t>(pixel);
    for (unsigned int axis = 0; axis < ocl::MaximumDimension; rest /= region.size[axis++])
    {
      const double position = (2.0 * (rest % region.size[axis]) + 1) / region.size[axis] - 1;
      squaredRadius += position * position;
      logBias += 0.12 * std::sin((1.5 + axis) * position + axis);
    }
    const double tissue = squaredRadius > 1 ? 60 : 400 + 250 * (static_cast<int>(7 * squaredRadius) % 3);
    values[pixel] = std::round(tissue * std::exp(logBias) + random.Real(-20, 20));
  }
  return values;
}
} // namespace test
