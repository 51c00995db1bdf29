// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_Reach_h
#define apps_itkocl_Reach_h

#include "detail/itkOclTransformTree.h"
#include "io/AnyImage.h"
#include "itkOclTransformFile.h"

#include <optional>

namespace itk::ocl::apps
{
/** The result refers to the transform. */
TransformTree
Describe(const OclAnyTransform & transform);

/** Nothing if the transform deforms. */
std::optional<Affine>
FindLinearMap(const OclAnyTransform & transform);

/** Throws if the map flattens space. */
Affine
InvertLinearMap(const Affine & map, unsigned int dimension);

/** The box of the fixed space in which a transform's first deformation acts. ITK's B-splines and fields move no point
 * outside their grids, so the transform jumps at the faces of this box. A field also has a rim: for half a cell beyond
 * its outer nodes it is flat, which looks like a fold if it turns the image. The transform must outlive this object. */
class Reach
{
public:
  explicit Reach(const OclAnyTransform & transform);

  /** False if the transform has no grid, and so reaches everywhere. */
  bool
  IsBounded() const
  {
    return m_IsBounded;
  }

  bool
  Contains(const Coordinates & point) const
  {
    return IsWithin(point, m_IsField ? 0.5 : 0);
  }

  /** The core is the box without a field's rim. The methods below work on it. */
  bool
  CoreContains(const Coordinates & point) const;

  /** The point itself, or one just within the faces that it is beyond. */
  Coordinates
  Clamp(const Coordinates & point) const;

  /** For a point on a field's outer nodes or in its rim, the transform's derivative from the inner side. */
  std::optional<Affine>
  FindSlopesAtRim(const Coordinates & point) const;

  /** That many points along each axis, from face to face, with the first axis changing fastest. */
  std::vector<Coordinates>
  MakeLattice(unsigned int pointsPerAxis) const;

  /** The linear map that is nearest to the transform at the faces. */
  Affine
  FitLinearMap() const;

  /** A grid that fills the box: a field's own nodes, or for a B-spline about that many points. */
  io::AnyGrid
  MakeGrid(std::size_t points) const;

  /** Empty unless the transform's first step is a field. */
  io::AnyGrid
  FindFieldGrid() const;

  const PointMap &
  GetMap() const
  {
    return m_Map;
  }

  /** The transform without its deformations. */
  const Affine &
  GetLinearSteps() const
  {
    return m_LinearSteps;
  }

  std::size_t
  CountDeformations() const
  {
    return m_Deformations;
  }

  /** Such a field holds the linear part of the alignment too, so what ITK does outside it means nothing. */
  bool
  IsOnlyFields() const
  {
    return m_IsOnlyFields;
  }

private:
  /** `before` leads to the tree's input. Returns the tree without its deformations. */
  Affine
  Visit(const TransformTree & tree, const Affine & before);

  /** Whether the point is at most so many nodes beyond the core. */
  bool
  IsWithin(const Coordinates & point, double margin) const;

  /** In nodes. `fractions` run from -1 to 1 across the box. */
  Coordinates
  PositionAt(const Coordinates & fractions) const;

  unsigned int m_Dimension;
  PointMap     m_Map;
  Affine       m_LinearSteps;
  std::size_t  m_Steps{};
  std::size_t  m_Deformations{};
  bool         m_IsOnlyFields{ true };
  bool         m_IsFirstStep{};
  bool         m_IsBounded{};
  bool         m_IsField{};
  Affine       m_ToNodes;
  Affine       m_FromNodes;
  Coordinates  m_Centre{};   ///< In nodes.
  Coordinates  m_HalfSize{}; ///< Of the core, in nodes.
};
} // namespace itk::ocl::apps

#endif
