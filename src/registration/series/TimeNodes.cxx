// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/series/TimeNodes.h"

#include "registration/transforms/RefineSpline.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
std::vector<TimeNodes::Tap>
TimeNodes::Weigh(double time) const
{
  double position = (time - first) / spacing;
  if (order == 0)
  {
    return { { static_cast<int>(std::fmin(std::fmax(std::floor(position + 0.5), 0), count - 1)), 1 } };
  }

  position -= isCyclic ? count * std::floor(position / count) : 0;
  const double     lowest = std::floor(position - (order - 1) / 2.0);
  std::vector<Tap> taps;
  if (isCyclic ? std::abs(lowest) <= count : lowest >= 0 && lowest + order < count)
  {
    for (int tap = 0; tap <= order; ++tap)
    {
      taps.push_back({ (static_cast<int>(lowest) + tap + count) % count, BasisAt(order, position - lowest - tap) });
    }
  }
  return taps;
}
} // namespace itk::ocl::reg
