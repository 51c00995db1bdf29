// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Transforms_h
#define Transforms_h

#include "support/Images.h"

#include "itkTransform.h"

#include <vector>

/** \file
 * Random transforms that act on a shape's neighbourhood. They are compiled once, for 2D and 3D. */

namespace test
{
template <typename TValue, unsigned int VDimension>
struct Transforms
{
  using Pointer = typename itk::Transform<TValue, VDimension, VDimension>::Pointer;

  /** Its domain runs from the shape's first pixel to its last, or is a box of its own about the same centre. */
  static Pointer
  Spline(Random & random, const Shape & shape, int order, bool fitsShape);

  static Pointer
  Field(Random & random, const Shape & shape, bool isLinear);

  /** The last part applies first. */
  static Pointer
  Compose(const std::vector<Pointer> & parts);

  static Pointer
  Add(const Pointer & first, const Pointer & second);

  /** Any nesting, up to the depth, of affine transforms and the above. Fields are linear. */
  static Pointer
  Chain(Random & random, const Shape & shape, int depth);

  /** A subclass of a linear transform that bends space. */
  static Pointer
  Unknown(bool claimsLinearity);
};
} // namespace test

#endif
