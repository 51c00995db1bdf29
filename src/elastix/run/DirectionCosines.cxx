// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclDirectionCosines.h"

#include "detail/itkOclSeries.h"
#include "elastix/files/AffineMap.h"
#include "registration/Inputs.h"

#include <cmath>

namespace itk::ocl::elx
{
namespace
{
/** Takes each pixel's point on one grid to its point on the other. */
OclAnyTransform::Pointer
MapBetween(const Grid & from, const Grid & to, unsigned int dimension)
{
  return MakeAffineTransform(to.indexToPoint.After(from.pointToIndex), dimension);
}

/** A fixed and a moving grid. */
using GridPair = std::array<Grid, 2>;

/** A transform between the spaces of `inner`, as one between those of `outer`. */
OclAnyTransform::Pointer
ChangeSpaces(const OclAnyTransform & transform, const GridPair & inner, const GridPair & outer)
{
  const unsigned int dimension = transform.GetInputSpaceDimension();
  if (const TransformAtTime frames = FramesOf(transform))
  {
    const auto framesOf = [dimension](const GridPair & grids) {
      return GridPair{ SeriesGrid(grids[0], dimension, "the fixed image").frame,
                       SeriesGrid(grids[1], dimension, "the moving image").frame };
    };
    return MakeSeriesTransform([frames, inner = framesOf(inner), outer = framesOf(outer)](
                                 double time) { return ChangeSpaces(*frames(time), inner, outer); },
                               dimension);
  }

  // A composite holds its parts as changeable, though nothing here changes them.
  return OclComposeTransforms({ MapBetween(outer[0], inner[0], dimension),
                                const_cast<OclAnyTransform *>(&transform),
                                MapBetween(inner[1], outer[1], dimension) });
}
} // namespace

Grid
ToWorkingGrid(const Grid & physical, unsigned int dimension)
{
  const Coordinates & origin = physical.indexToPoint.offset;
  const Coordinates   spacings = reg::LengthsOfColumns(physical.indexToPoint);
  Grid                working{ physical.region, { {}, origin }, {} };
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    const double spacing = spacings[axis];
    working.indexToPoint.matrix[axis][axis] = spacing;
    working.pointToIndex.matrix[axis][axis] = 1 / spacing;
    working.pointToIndex.offset[axis] = -origin[axis] / spacing;
  }
  return working;
}

OclAnyTransform::Pointer
ToPhysicalTransform(const OclAnyTransform & working, const Grid & fixed, const Grid & moving)
{
  const unsigned int dimension = working.GetInputSpaceDimension();
  return ChangeSpaces(
    working, { ToWorkingGrid(fixed, dimension), ToWorkingGrid(moving, dimension) }, { fixed, moving });
}

OclAnyTransform::Pointer
ToWorkingTransform(const OclAnyTransform & physical, const Grid & fixed, const Grid & moving)
{
  const unsigned int dimension = physical.GetInputSpaceDimension();
  return ChangeSpaces(
    physical, { fixed, moving }, { ToWorkingGrid(fixed, dimension), ToWorkingGrid(moving, dimension) });
}
} // namespace itk::ocl::elx
