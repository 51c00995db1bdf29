// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Snapshot_h
#define Snapshot_h

#include "support/Images.h"

#include <gtest/gtest.h>

#include <functional>

namespace test
{
/** A copy of an image, whatever its type. */
struct Snapshot
{
  template <typename TImage>
  explicit Snapshot(const TImage & image)
    : Snapshot(ocl::GridOf(image), ocl::LayoutOf(image), image.GetBufferPointer())
  {}

  Snapshot(const ocl::Grid & imageGrid, const ocl::Layout & imageLayout, const void * pixels);

  /** The larger of max - min and the greatest magnitude. */
  double
  Range() const;

  long double
  At(const ocl::Extent & index, unsigned int component) const;

  ocl::Grid                grid;
  ocl::Layout              layout;
  std::vector<long double> values;
};

struct Tolerance
{
  double absolute{ 0 };
  /** An integer image may be off by a grey level for each of these, if that is more. */
  unsigned int truncatingPasses{ 0 };
  /** Pixels that are not compared, because round-off decides them. */
  std::function<bool(const ocl::Extent &)> isTie{};
};

inline Tolerance
SmoothingTolerance(const Snapshot & input, unsigned int truncatingPasses = 1)
{
  return { 1e-5 * input.Range(), truncatingPasses };
}

inline Tolerance
InterpolationTolerance(const Snapshot & input)
{
  return { 1e-4 * input.Range(), 1 };
}

/** Compares the geometry, and every pixel that the first image has buffered. */
testing::AssertionResult
Matches(const Snapshot & ours, const Snapshot & stock, const Tolerance & tolerance = {});
} // namespace test

#endif
