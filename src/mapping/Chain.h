// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_mapping_Chain_h
#define OclImaging_mapping_Chain_h

#include "detail/itkOclTransformTree.h"

namespace itk::ocl
{
/** A point on its way through a transform: an affine function of the output's point, plus a linear function
 * of each displacement found so far. Only the displacements pass through float. */
struct Route
{
  Affine              affine{ Affine::Identity() };
  std::vector<Affine> gains;

  /** Whether ITK has so far computed each coordinate from one other alone, round-off included. */
  bool isSeparable{ true };

  /** The same point by ITK's own arithmetic. */
  std::function<Coordinates(const Extent &)> stock;

  /** Leaves the stock function as it is. */
  Route
  Then(const Affine & map) const;
};

/** A transform of any nesting, as a list of deformations to look up. */
struct Chain
{
  /** A kernel keeps each step's displacement, and adds it to every later position. Past this, that outweighs the steps.
   */
  static constexpr std::size_t MostDeformations = 64;

  struct Step
  {
    const Deformation * deformation;
    Route               entry;
  };

  explicit Chain(const OutputMapping & mapping);

  /** Whether the nodes near a point are all that moves it, and bound how far. */
  bool
  IsBoundedByNodes() const;

  std::vector<Step> steps;
  Route             exit;

  /** If so, there are no steps, and only the host can map points. */
  bool isOpaque{ false };

private:
  Route
  Follow(const TransformTree & tree, const Route & entry);
};

/** a + share * b. */
Affine
AddScaled(const Affine & a, double share, const Affine & b);
} // namespace itk::ocl

#endif
