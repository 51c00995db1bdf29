// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Inputs_h
#define OclImaging_registration_Inputs_h

#include "detail/itkOclTransformTree.h"

#include <optional>

/** \file
 * What a stage of a registration works on, and its geometry. */

namespace itk::ocl::reg
{
/** A scalar image on the host. Its first index is 0. */
struct InputImage
{
  ScalarType   type{};
  unsigned int dimension{};
  Grid         grid;
  const void * pixels{};
  /** What the first pixel's index is to the user. */
  Extent start{};
  /** Set if the pixels are a copy. */
  std::shared_ptr<const void> owner{};

  Layout
  GetLayout() const
  {
    return { type, 1, dimension, grid.region };
  }
};

struct Inputs
{
  /** Metric n takes image n and mask n or, where there are fewer, the first. */
  std::vector<InputImage> fixed;
  std::vector<InputImage> moving;
  std::vector<InputImage> fixedMasks;
  std::vector<InputImage> movingMasks;

  std::vector<Coordinates> fixedPoints;
  std::vector<Coordinates> movingPoints;

  std::optional<TransformTree> initial;

  unsigned int
  GetDimension() const
  {
    return fixed.front().dimension;
  }
};

/** The grid of the given size whose index i lies at the index i * step + offset of another. */
OclImaging_EXPORT Grid
SubGrid(const Grid & grid, const Extent & size, const Coordinates & step, const Coordinates & offset);

/** The length of each of a map's columns. Of a grid's indexToPoint, that is the spacing. */
OclImaging_EXPORT Coordinates
LengthsOfColumns(const Affine & map);

double
DistanceBetween(const Coordinates & one, const Coordinates & other);

/** The distance between opposite corners, outside the pixels. */
double
DiameterOf(const Grid & grid);

/** Such as "(0, 0) to (180, 216)": the box that holds the pixels' centres. */
std::string
DescribeBounds(const Grid & grid, unsigned int dimension);
} // namespace itk::ocl::reg

#endif
