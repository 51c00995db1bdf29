// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "PointInverse.h"

#include "Places.h"

#include "detail/itkOclTransformDescription.h"
#include "elastix/run/Preimage.h"

namespace itk::ocl::apps
{
namespace
{
struct Search
{
  PointMap    Map;
  Coordinates Target;
  double      Tolerance;
  int         Iterations;

  /** The best point, and its error. */
  std::pair<Coordinates, double>
  From(const Coordinates & start, unsigned int dimension) const
  {
    return dimension == 2 ? Run<2>(start) : Run<3>(start);
  }

  template <unsigned int D>
  std::pair<Coordinates, double>
  Run(const Coordinates & start) const
  {
    const auto map = [this](const Point<double, D> & point) { return ToPoint<double, D>(Map(ToCoordinates(point))); };
    const auto found =
      elx::FindPreimage<D>(map, ToPoint<double, D>(Target), ToPoint<double, D>(start), Tolerance, Iterations);
    return { ToCoordinates(found.Position), found.Residual };
  }
};
} // namespace

PointInverse::PointInverse(const OclAnyTransform & transform)
  : m_Dimension(transform.GetInputSpaceDimension())
  , m_Reach(transform)
  , m_Fit(m_Reach.FitLinearMap())
  , m_InverseFit(InvertLinearMap(m_Fit, m_Dimension))
  , m_InverseSteps(InvertLinearMap(m_Reach.GetLinearSteps(), m_Dimension))
{
  if (m_Reach.IsBounded())
  {
    m_Lattice = m_Reach.MakeLattice(m_Dimension == 2 ? 32 : 10);
    std::transform(m_Lattice.begin(), m_Lattice.end(), std::back_inserter(m_MovedLattice), m_Reach.GetMap());
  }
}

double
PointInverse::MeasureError(const Coordinates & point, const Coordinates & target) const
{
  return DistanceBetween(m_Reach.GetMap()(point), target);
}

Coordinates
PointInverse::MapContinued(const Coordinates & point) const
{
  const Coordinates inside = m_Reach.Clamp(point);
  Coordinates       moved = m_Reach.GetMap()(inside);
  for (unsigned int row = 0; row < m_Dimension; ++row)
  {
    for (unsigned int column = 0; column < m_Dimension; ++column)
    {
      moved[row] += m_Fit.matrix[row][column] * (point[column] - inside[column]);
    }
  }
  return moved;
}

Coordinates
PointInverse::SearchContinued(const Coordinates & target,
                              const Coordinates & start,
                              double              tolerance,
                              int                 iterations) const
{
  const Search search{
    [this](const Coordinates & point) { return MapContinued(point); }, target, tolerance, iterations
  };
  const auto first = search.From(start, m_Dimension);
  if (first.second <= tolerance || m_Lattice.empty())
  {
    return first.first;
  }
  // A fold may lie between the start and the answer.
  const auto nearest = std::min_element(
    m_MovedLattice.begin(), m_MovedLattice.end(), [&](const Coordinates & one, const Coordinates & other) {
      return DistanceBetween(one, target) < DistanceBetween(other, target);
    });
  const auto second = search.From(m_Lattice[nearest - m_MovedLattice.begin()], m_Dimension);
  return second.second < first.second ? second.first : first.first;
}

std::optional<Coordinates>
PointInverse::SearchRim(const Coordinates & target, const Coordinates & start, double tolerance) const
{
  if (!m_Reach.Contains(start))
  {
    return std::nullopt;
  }
  const auto [point, error] = Search{ m_Reach.GetMap(), target, tolerance, 8 }.From(start, m_Dimension);
  return error <= tolerance && m_Reach.Contains(point) ? std::optional(point) : std::nullopt;
}

std::optional<Coordinates>
PointInverse::SearchBeyondReach(const Coordinates & target, double tolerance) const
{
  // Only a further deformation can make the linear steps miss a point that exists.
  const Search search{ m_Reach.GetMap(), target, tolerance, m_Reach.CountDeformations() > 1 ? 8 : 0 };
  const auto [point, error] = search.From(m_InverseSteps(target), m_Dimension);
  return error <= tolerance ? std::optional(point) : std::nullopt;
}
} // namespace itk::ocl::apps
