// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "MendFrames.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace itk::ocl::apps
{
bool
FillNonFinite(float * pixels, const Extent & size)
{
  const std::int64_t count = size[0] * size[1] * size[2];
  const auto         isMissing = [](float value) { return !std::isfinite(value); };
  if (std::none_of(pixels, pixels + count, isMissing))
  {
    return false;
  }
  std::int64_t stride = 1;
  for (unsigned int axis = 0; axis < 3; stride *= size[axis++])
  {
    for (const std::int64_t way : { 1, -1 })
    {
      for (std::int64_t pixel = way > 0 ? 0 : count - 1; pixel >= 0 && pixel < count; pixel += way)
      {
        if (isMissing(pixels[pixel]) && pixel / stride % size[axis] != (way > 0 ? 0 : size[axis] - 1))
        {
          pixels[pixel] = pixels[pixel - way * stride];
        }
      }
    }
  }
  std::replace_if(pixels, pixels + count, isMissing, 0);
  return true;
}

void
ReplaceHotPixels(float * pixels, const Extent & size)
{
  // An odd step, which seldom keeps to some columns.
  const std::int64_t count = size[0] * size[1] * size[2];
  std::vector<float> some;
  for (std::int64_t pixel = 0; pixel < count; pixel += count / 2000 | 1)
  {
    some.push_back(pixels[pixel]);
  }
  std::sort(some.begin(), some.end());
  const float median = some[some.size() / 2];
  const float width = some[some.size() - 1 - some.size() / 200] - some[some.size() / 200];

  for (std::int64_t pixel = 0; pixel < count && width > 0; ++pixel)
  {
    const float excess = std::abs(pixels[pixel] - median);
    if (excess <= 2 * width)
    {
      continue;
    }
    // A bead or a vessel is blurred, so some neighbour has a good part of its excess.
    const std::int64_t x = pixel % size[0];
    const std::int64_t y = pixel / size[0] % size[1];
    float              sum = 0;
    float              neighbors = 0;
    bool               isSingle = true;
    for (const auto & [exists, step] : { std::pair(x > 0, std::int64_t{ -1 }),
                                         std::pair(x + 1 < size[0], std::int64_t{ 1 }),
                                         std::pair(y > 0, -size[0]),
                                         std::pair(y + 1 < size[1], size[0]) })
    {
      if (exists)
      {
        sum += pixels[pixel + step];
        ++neighbors;
        isSingle = isSingle && std::abs(pixels[pixel + step] - median) < std::max(excess / 8, width);
      }
    }
    pixels[pixel] = isSingle && neighbors > 0 ? sum / neighbors : pixels[pixel];
  }
}
} // namespace itk::ocl::apps
