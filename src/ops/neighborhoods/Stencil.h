// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_neighborhoods_Stencil_h
#define OclImaging_ops_neighborhoods_Stencil_h

#include "detail/itkOclNeighborhood.h"
#include "detail/itkOclScalarValue.h"
#include "itkOclKernel.h"
#include "itkOclPass.h"

#include <optional>

/** \file
 * The host's side of Window.cl and Stencil.cl. A stencil makes each pixel from a window of its input. */

namespace itk::ocl
{
/** Neighbouring pixels of a window along x. */
struct TapRun
{
  std::array<cl_int, MaximumDimension> first;
  cl_int                               length;
};

using TapRuns = std::vector<TapRun>;

/** For the box whose first pixel is at that offset from the centre. */
TapRuns
RunsOf(const Region & box, const std::vector<bool> & isIn = {});

TapRuns
RunsOf(const Window & window);

/** Whether the window lies within 3x3x3. A stencil is then compiled for its shape, and reads no table. */
bool
IsSmall(const Window & window);

/** Of radius 1 along each axis of the image. */
Window
NearestNeighborsIn(const Layout & image);

struct Stencil
{
  /** It defines Evaluate(). */
  const char * source;
  TapRuns      runs;

  /** Sets the arguments that Evaluate() takes after its window. */
  std::function<void(Job &, Kernel &, const Layout & input, ScalarType real)> addArguments{};

  Defines defines{};

  /** The value beyond the edge. Without one, the edge repeats. */
  std::optional<ScalarValue> boundary{};

  /** Whether Real should be double if the device has it. Empty if the stencil does not use Real. */
  std::optional<bool> prefersDouble{};

  /** The arithmetic operations for each tap. Only cheap stencils gain from sharing loads among a tile's pixels. */
  std::int64_t costPerTap{ 8 };

  /** Of the tables among its arguments. */
  std::uint64_t tableBytes{};

  /** Output index i has its centre at input index i * step. */
  Extent step{ 1, 1, 1, 1 };
};

Pass
StencilPass(const Layout & output, const Stencil & stencil);
} // namespace itk::ocl

#endif
