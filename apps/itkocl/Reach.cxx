// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Reach.h"

#include "detail/itkOclTransformDescription.h"
#include "elastix/files/AffineMap.h"

#include <cmath>

namespace itk::ocl::apps
{
namespace
{
/** In nodes. It keeps round-off from taking a point of a face outside. */
constexpr double inset = 1e-3;

template <unsigned int VDimension>
const Transform<double, VDimension, VDimension> &
Typed(const OclAnyTransform & transform)
{
  return dynamic_cast<const Transform<double, VDimension, VDimension> &>(transform);
}

/** From -1 to 1 along each axis. */
std::vector<Coordinates>
ListFractions(unsigned int perAxis, unsigned int dimension)
{
  std::vector<Coordinates> fractions(perAxis * perAxis * (dimension == 2 ? 1 : perAxis));
  for (std::size_t i = 0; i < fractions.size(); ++i)
  {
    for (std::size_t axis = 0, rest = i; axis < dimension; ++axis, rest /= perAxis)
    {
      fractions[i][axis] = 2 * static_cast<double>(rest % perAxis) / (perAxis - 1) - 1;
    }
  }
  return fractions;
}

double
LengthOfColumn(const Affine & map, unsigned int column)
{
  return std::hypot(map.matrix[0][column], map.matrix[1][column], map.matrix[2][column]);
}
} // namespace

TransformTree
Describe(const OclAnyTransform & transform)
{
  return transform.GetInputSpaceDimension() == 2 ? DescribeParts(Typed<2>(transform))
                                                 : DescribeParts(Typed<3>(transform));
}

std::optional<Affine>
FindLinearMap(const OclAnyTransform & transform)
{
  const TransformTree tree = Describe(transform);
  return tree.kind == TransformTree::Kind::Linear ? std::optional(tree.affine) : std::nullopt;
}

Affine
InvertLinearMap(const Affine & map, unsigned int dimension)
{
  const auto                     forward = elx::MakeAffineTransform(map, dimension);
  const OclAnyTransform::Pointer backward = dimension == 2
                                              ? OclAnyTransform::Pointer(Typed<2>(*forward).GetInverseTransform())
                                              : OclAnyTransform::Pointer(Typed<3>(*forward).GetInverseTransform());
  const auto                     inverse = backward ? FindLinearMap(*backward) : std::nullopt;
  // ITK refuses only a determinant of exactly 0.
  const Affine product = inverse ? inverse->After(map) : Affine();
  double       error = 0;
  for (unsigned int row = 0; row < dimension; ++row)
  {
    for (unsigned int column = 0; column < dimension; ++column)
    {
      error += std::abs(product.matrix[row][column] - (row == column ? 1 : 0));
    }
  }
  if (!inverse || !(error < 1e-6))
  {
    throw std::runtime_error(
      "the transform flattens space, and so has no inverse anywhere; check its matrix, or register again");
  }
  return *inverse;
}

Reach::Reach(const OclAnyTransform & transform)
  : m_Dimension(transform.GetInputSpaceDimension())
{
  const TransformTree tree = Describe(transform);
  m_Map = tree.stockMap;
  m_LinearSteps = Visit(tree, Affine::Identity());
}

Affine
Reach::Visit(const TransformTree & tree, const Affine & before)
{
  using Kind = TransformTree::Kind;
  Affine linear = Affine::Identity();
  if (tree.kind == Kind::Sequence)
  {
    for (const TransformTree & part : tree.parts)
    {
      linear = Visit(part, linear.After(before)).After(linear);
    }
    return linear;
  }
  if (tree.kind == Kind::Sum)
  {
    for (const TransformTree & part : tree.parts)
    {
      const Affine term = Visit(part, before);
      for (unsigned int row = 0; row < m_Dimension; ++row)
      {
        std::transform(term.matrix[row].begin(),
                       term.matrix[row].end(),
                       linear.matrix[row].begin(),
                       linear.matrix[row].begin(),
                       std::plus());
        linear.matrix[row][row] -= 1;
        linear.offset[row] += term.offset[row];
      }
    }
    return linear;
  }

  const Deformation & deformation = tree.deformation;
  const bool          hasGrid = tree.kind == Kind::Deformation;
  const bool          isField = hasGrid && deformation.kind <= Deformation::Kind::NearestField;
  if (hasGrid && !m_IsBounded)
  {
    m_IsBounded = true;
    m_IsField = isField;
    m_IsFirstStep = m_Steps == 0;
    m_ToNodes = deformation.grid.pointToIndex.After(before);
    m_FromNodes = InvertLinearMap(m_ToNodes, m_Dimension);
    // A grid has more nodes than cells.
    const int spareNodes = isField ? 1 : static_cast<int>(deformation.kind);
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      const auto nodes = static_cast<double>(deformation.grid.region.size[axis]);
      m_Centre[axis] = static_cast<double>(deformation.grid.region.index[axis]) + (nodes - 1) / 2;
      m_HalfSize[axis] = std::max((nodes - spareNodes) / 2 - (isField ? 0 : inset), inset);
    }
  }
  ++m_Steps;
  m_Deformations += tree.kind == Kind::Linear ? 0 : 1;
  m_IsOnlyFields = m_IsOnlyFields && isField;
  return tree.kind == Kind::Linear ? tree.affine : linear;
}

Coordinates
Reach::PositionAt(const Coordinates & fractions) const
{
  Coordinates position{};
  for (unsigned int axis = 0; axis < m_Dimension; ++axis)
  {
    position[axis] = m_Centre[axis] + fractions[axis] * m_HalfSize[axis];
  }
  return position;
}

bool
Reach::IsWithin(const Coordinates & point, double margin) const
{
  const Coordinates position = m_ToNodes(point);
  bool              isInside = true;
  for (unsigned int axis = 0; axis < m_Dimension && IsBounded(); ++axis)
  {
    isInside = isInside && std::abs(position[axis] - m_Centre[axis]) <= m_HalfSize[axis] + margin;
  }
  return isInside;
}

bool
Reach::CoreContains(const Coordinates & point) const
{
  return IsWithin(point, inset / 2);
}

Coordinates
Reach::Clamp(const Coordinates & point) const
{
  if (IsWithin(point, 0))
  {
    return point;
  }
  Coordinates fractions = m_ToNodes(point);
  for (unsigned int axis = 0; axis < m_Dimension; ++axis)
  {
    fractions[axis] = std::clamp((fractions[axis] - m_Centre[axis]) / m_HalfSize[axis], -1.0, 1.0);
  }
  return m_FromNodes(PositionAt(fractions));
}

std::optional<Affine>
Reach::FindSlopesAtRim(const Coordinates & point) const
{
  if (!m_IsField || IsWithin(point, -inset / 2) || !Contains(point))
  {
    return std::nullopt;
  }
  const Coordinates position = m_ToNodes(Clamp(point));
  Affine            slopes;
  for (unsigned int axis = 0; axis < m_Dimension; ++axis)
  {
    Coordinates low = position;
    Coordinates high = position;
    low[axis] = std::max(position[axis] - 1, m_Centre[axis] - m_HalfSize[axis]);
    high[axis] = std::min(position[axis] + 1, m_Centre[axis] + m_HalfSize[axis]);
    const Coordinates from = m_Map(m_FromNodes(low));
    const Coordinates to = m_Map(m_FromNodes(high));
    for (unsigned int row = 0; row < m_Dimension; ++row)
    {
      slopes.matrix[row][axis] = (to[row] - from[row]) / (high[axis] - low[axis]);
    }
  }
  return slopes.After(m_ToNodes);
}

std::vector<Coordinates>
Reach::MakeLattice(unsigned int pointsPerAxis) const
{
  std::vector<Coordinates> points = ListFractions(pointsPerAxis, m_Dimension);
  for (Coordinates & point : points)
  {
    point = m_FromNodes(PositionAt(point));
  }
  return points;
}

Affine
Reach::FitLinearMap() const
{
  if (!IsBounded())
  {
    return m_LinearSteps;
  }
  // The points are symmetric about the centre, so least squares fits each axis by itself.
  Affine      sums;
  Coordinates squares{};
  double      count = 0;
  for (const Coordinates & fractions : ListFractions(17, m_Dimension))
  {
    if (std::none_of(fractions.begin(), fractions.end(), [](double fraction) { return std::abs(fraction) == 1; }))
    {
      continue;
    }
    const Coordinates position = PositionAt(fractions);
    const Coordinates moved = m_Map(m_FromNodes(position));
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      const double distance = position[axis] - m_Centre[axis];
      for (unsigned int row = 0; row < m_Dimension; ++row)
      {
        sums.matrix[row][axis] += distance * moved[row];
      }
      squares[axis] += distance * distance;
      sums.offset[axis] += moved[axis];
    }
    ++count;
  }
  Affine fit;
  for (unsigned int row = 0; row < m_Dimension; ++row)
  {
    fit.offset[row] = sums.offset[row] / count;
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      fit.matrix[row][axis] = sums.matrix[row][axis] / squares[axis];
      fit.offset[row] -= fit.matrix[row][axis] * m_Centre[axis];
    }
  }
  return fit.After(m_ToNodes);
}

io::AnyGrid
Reach::MakeGrid(std::size_t points) const
{
  double volume = 1;
  for (unsigned int axis = 0; axis < m_Dimension; ++axis)
  {
    volume *= 2 * m_HalfSize[axis];
  }
  // A B-spline is as smooth in one cell as in another, however long the cell is.
  const double stepsInCell = std::clamp(std::pow(static_cast<double>(points) / volume, 1.0 / m_Dimension), 2.0, 32.0);

  io::AnyGrid grid(m_Dimension);
  Coordinates first{};
  for (unsigned int axis = 0; axis < m_Dimension; ++axis)
  {
    const double half = m_IsField ? std::floor(2 * m_HalfSize[axis]) / 2 : m_HalfSize[axis];
    const double steps = m_IsField ? 2 * half : std::ceil(2 * half * stepsInCell);
    const double cell = LengthOfColumn(m_FromNodes, axis);
    first[axis] = m_Centre[axis] - half;
    grid[axis] = { static_cast<std::size_t>(steps) + 1, m_IsField ? cell : cell * 2 * half / steps, 0, {} };
    for (unsigned int row = 0; row < m_Dimension; ++row)
    {
      grid[axis].Direction.push_back(m_FromNodes.matrix[row][axis] / cell);
    }
  }
  for (unsigned int axis = 0; axis < m_Dimension; ++axis)
  {
    grid[axis].Origin = m_FromNodes(first)[axis];
  }
  return grid;
}

io::AnyGrid
Reach::FindFieldGrid() const
{
  return m_IsField && m_IsFirstStep ? MakeGrid(0) : io::AnyGrid();
}
} // namespace itk::ocl::apps
