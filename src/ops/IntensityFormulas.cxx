// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclIntensityFormulas.h"

#include "itkMath.h"

namespace itk::ocl
{
Formula
RankAmong(const std::vector<double> & edges)
{
  Formula formula("rank", Formula::Precision::Highest);
  formula.WithTable("edges", edges).With("edgeCount", static_cast<int>(edges.size()));
  return formula.After(R"(
    int rank = 0;
    for (int stride = 1 << (31 - clz(edgeCount)); stride > 0; stride /= 2)
    {
      rank += rank + stride <= edgeCount && edges[rank + stride - 1] <= (Real)a ? stride : 0;
    })");
}

Formula
MapPiecewise(const std::vector<double> & from, const std::vector<double> & to)
{
  std::vector<double> ends;
  std::vector<double> slopes(from.size());
  for (std::size_t line = 0; line + 1 < from.size(); ++line)
  {
    // A quantile can lie below the landmark before it. ITK takes the first line that ends above the pixel.
    ends.push_back(std::fmax(from[line + 1], ends.empty() ? -HUGE_VAL : ends.back()));
    const double width = from[line + 1] - from[line];
    slopes[line] = Math::AlmostEquals(width, 0.0) ? 0 : (to[line + 1] - to[line]) / width;
  }

  Formula formula = RankAmong(ends);
  formula.expression = "to[rank] + ((Real)a - from[rank]) * slopes[rank]";
  return formula.WithTable("from", from).WithTable("to", to).WithTable("slopes", slopes);
}
} // namespace itk::ocl
