// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclSplineOps.h"

#include "detail/itkOclConvolveOps.h"

#include "itkBSplineDecompositionImageFilter.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl
{
namespace
{
constexpr double FloatPrecision = 2e-7;
constexpr double DoublePrecision = 1e-14;

/** ITK's recursion is a convolution with a response that dies out within a few dozen pixels. Written out, it
 * needs no state, so lines have no limit and every pixel is independent. */
std::vector<double>
ResponseOf(const std::vector<double> & poles, double precision)
{
  const auto radius =
    static_cast<int>(std::ceil(std::log(precision) / std::log(-*std::min_element(poles.begin(), poles.end()))));
  std::vector<double> response(2 * radius + 1);
  response[radius] = 1;
  for (const double pole : poles)
  {
    const std::vector<double> before = std::exchange(response, std::vector<double>(response.size()));
    for (int to = 0; to <= 2 * radius; ++to)
    {
      for (int from = 0; from <= 2 * radius; ++from)
      {
        response[to] += before[from] * std::pow(pole, std::abs(to - from)) * (1 - pole) / (1 + pole);
      }
    }
  }
  return response;
}

std::vector<double>
PolesOf(unsigned int order)
{
  const auto stock = BSplineDecompositionImageFilter<Image<double, 1>, Image<double, 1>>::New();
  stock->SetSplineOrder(order);
  std::vector<double> poles = stock->GetSplinePoles();
  poles.resize(stock->GetNumberOfPoles());
  return poles;
}
} // namespace

std::int64_t
ReachOfSplineFilter(unsigned int order)
{
  const std::vector<double> poles = PolesOf(order);
  return poles.empty() ? 0 : static_cast<std::int64_t>(ResponseOf(poles, DoublePrecision).size() / 2);
}

Passes
DecomposeSpline(const Layout & input, ScalarType output, unsigned int order, unsigned int axes)
{
  std::vector<AxisKernel> kernels;
  if (const std::vector<double> poles = PolesOf(order); !poles.empty())
  {
    const std::vector<double> response =
      ResponseOf(poles, output == ScalarType::Float32 ? FloatPrecision : DoublePrecision);
    for (unsigned int axis = 0; axis < std::min(input.dimension, axes); ++axis)
    {
      if (input.region.size[axis] > 1)
      {
        kernels.push_back({ axis, response, -static_cast<std::int64_t>(response.size() / 2), 1, true });
      }
    }
  }
  // Blocks are cut across the last axes, and shed their halo soonest if those go first. Only truncation shows the
  // order.
  if (IsFloating(output))
  {
    std::reverse(kernels.begin(), kernels.end());
  }
  Passes passes = Convolve(input, input.With(output), kernels);
  passes.front().truncatesResponse = !kernels.empty();
  return passes;
}
} // namespace itk::ocl
