// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/Decimate.h"

#include <numeric>

namespace itk::ocl
{
AxisKernel
Decimate(AxisKernel kernel, const Decimation & decimation)
{
  kernel.step = decimation.lattice.step[kernel.axis];
  kernel.offset += decimation.lattice.offset[kernel.axis];
  if (decimation.isMidway[kernel.axis] && decimation.keepsPairs)
  {
    kernel.keepsPairs = kernel.step > 2;
    kernel.step = kernel.keepsPairs ? kernel.step : 1;
  }
  else if (decimation.isMidway[kernel.axis])
  {
    kernel.weights.push_back(0);
    std::adjacent_difference(kernel.weights.begin(),
                             kernel.weights.end(),
                             kernel.weights.begin(),
                             [](double a, double b) { return (a + b) / 2; });
    kernel.weights.front() /= 2;
  }
  return kernel;
}
} // namespace itk::ocl
