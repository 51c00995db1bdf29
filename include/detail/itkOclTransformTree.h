// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclTransformTree_h
#define itkOclTransformTree_h

#include "detail/itkOclGeometry.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

/** \file
 * The plain description of a transform. It refers to the transform, and must not outlive it. */

namespace itk::ocl
{
using PointMap = std::function<Coordinates(const Coordinates &)>;

/** Displacements given on a grid of nodes. Points outside the grid stay where they are. */
struct Deformation
{
  /** A B-spline's value is its order. */
  enum class Kind : std::int8_t
  {
    /** The part of a kernel spline that is not affine. Its nodes are one line: first the factors a and b and the power
     * k of its kernel, and then each landmark's index and weight w. At an offset x of length r from a landmark, the
     * displacement is r^k (a w + b x (x.w) / r^2), or in 2D r^2 log(r) w. It reaches everywhere. */
    Landmarks = -2,
    LinearField = -1,
    NearestField = 0,
    LinearSpline = 1,
    QuadraticSpline = 2,
    CubicSpline = 3
  };

  Kind kind{ Kind::CubicSpline };
  Grid grid;

  /** Component c of node n is components[c][n * stride], a float or a double. */
  ScalarType                                 type{ ScalarType::Float64 };
  std::array<const void *, MaximumDimension> components{};
  std::int64_t                               stride{ 1 };

  /** The continuous index of a point, with the stock transform's round-off. */
  PointMap stockIndex;

  /** For a field that was on a device when it was described, in place of the components. The first gives a volume with
   * no buffer once the field has left the device. The second downloads it. */
  std::function<Volume()>       findOnDevice{};
  std::function<const void *()> findOnHost{};

  /** Owns the components, where the transform does not hold them in this form. */
  std::shared_ptr<const void> storage{};

  unsigned int
  CountComponents() const
  {
    return findOnHost ? stride : MaximumDimension - std::count(components.begin(), components.end(), nullptr);
  }

  /** The component of the first node. This downloads a field that is on a device. */
  template <typename TValue>
  const TValue *
  FindComponent(unsigned int axis) const
  {
    return findOnHost ? static_cast<const TValue *>(findOnHost()) + axis
                      : static_cast<const TValue *>(components[axis]);
  }
};

struct TransformTree
{
  enum class Kind : std::uint8_t
  {
    Linear,
    Deformation,
    KernelSpline, ///< The affine map, plus the deformation at the same point.
    Sequence,     ///< Each part maps the result of the one before.
    Sum,          ///< The parts' displacements add up.
    Opaque        ///< Known only through stockMap.
  };

  Kind                       kind{ Kind::Opaque };
  Affine                     affine;
  Deformation                deformation;
  std::vector<TransformTree> parts;

  /** TransformPoint(). Many threads may call it at once. */
  PointMap stockMap;
};

/** From the pixels of an output to points. */
struct OutputMapping
{
  Grid          output;
  TransformTree transform;

  /** TransformIndexToPhysicalPoint() of the output. */
  std::function<Coordinates(const Extent &)> stockPoint;
};
} // namespace itk::ocl

#endif
