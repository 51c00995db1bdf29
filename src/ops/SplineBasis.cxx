// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/SplineBasis.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
/** The domain excludes its end, so ITK moves the last pixel inward by this share of a pixel of the open spline. */
constexpr double EndMargin = 1e-3;

/** The values of the order + 1 uniform B-splines that cover a span, by the recurrence of Cox and de Boor. */
std::vector<float>
ValuesInSpan(unsigned int order, double fraction)
{
  std::vector<double> values(order + 1);
  values[0] = 1;
  for (unsigned int degree = 1; degree <= order; ++degree)
  {
    for (unsigned int k = degree + 1; k-- > 0;)
    {
      const double before = k > 0 ? values[k - 1] : 0;
      values[k] = ((fraction + (degree - k)) * before + (k + 1 - fraction) * values[k]) / degree;
    }
  }
  return { values.begin(), values.end() };
}
} // namespace

SplineBasis::SplineBasis(const Job & job, const SplineAxis & axis, std::int64_t controlPoints, std::int64_t pixels)
  : m_Axis(axis)
  , m_ControlPoints(controlPoints)
  , m_Pixels(pixels)
{
  if (axis.order == 0)
  {
    job.Fail("the spline order is 0. Use an order of 1 or more.");
  }
  if (!axis.isClosed && controlPoints <= axis.order)
  {
    job.Fail("an axis has " + std::to_string(controlPoints) + " control points. Give it more than the spline order, " +
             std::to_string(axis.order) + '.');
  }
  if (pixels < 2)
  {
    job.Fail("the spline has no extent along an axis of " + std::to_string(pixels) +
             " pixels. Give each axis at least 2, or use an image of fewer dimensions.");
  }
}

BandMatrix
SplineBasis::Sample(std::int64_t firstPixel, std::int64_t count) const
{
  BandMatrix matrix(count);
  std::generate(matrix.begin(), matrix.end(), [&] { return this->SampleAt(firstPixel++); });
  return matrix;
}

BandRow
SplineBasis::SampleAt(std::int64_t pixel) const
{
  const auto   openSpans = static_cast<double>(std::max<std::int64_t>(m_ControlPoints - m_Axis.order, 1));
  const double spans = m_Axis.isClosed ? static_cast<double>(m_ControlPoints) : openSpans;
  const auto   lastPixel = static_cast<double>(m_Pixels - 1);
  const double position =
    std::min(spans * static_cast<double>(pixel) / lastPixel, spans - EndMargin * openSpans / lastPixel);
  const auto span = static_cast<std::int64_t>(position);

  BandRow row{ span, ValuesInSpan(m_Axis.order, position - static_cast<double>(span)) };
  if (span + m_Axis.order < m_ControlPoints)
  {
    return row;
  }
  BandRow wrapped{ 0, std::vector<float>(m_ControlPoints) };
  for (const float weight : row.weights)
  {
    wrapped.weights[row.firstColumn++ % m_ControlPoints] += weight;
  }
  return wrapped;
}
} // namespace itk::ocl
