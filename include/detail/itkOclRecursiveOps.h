// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRecursiveOps_h
#define itkOclRecursiveOps_h

#include "detail/itkOclGatherOps.h"

/** \file
 * ITK's recursive Gaussian filters.   */

namespace itk::ocl
{
constexpr std::size_t DefaultMaximumLocalBufferSize = 32 * 1024;

/** ITK's filters refuse shorter lines. */
constexpr unsigned int ShortestRecursiveLine = 4;

/** Fails if the image is too short along the axis. */
OclImaging_EXPORT void
RequireRecursiveLine(const Job & job, const Layout & image, unsigned int axis);

/** Converts a physical sigma. Fails where ITK does: unless it is positive and the spacing is not tiny. */
OclImaging_EXPORT double
SigmaInPixels(const Job & job, unsigned int axis, double sigma, double spacing);

/** A Gaussian, or its first or second derivative, along one axis. Lengths are in pixels. */
struct RecursiveGaussian
{
  unsigned int axis{};
  double       sigma{ 1 };
  unsigned int order{};
  double       scale{ 1 };
};

/** The distance in pixels past which no order's response shows in double precision. */
OclImaging_EXPORT std::int64_t
                  ReachOfRecursiveGaussian(double sigmaInPixels);

/** The input is the whole image. */
OclImaging_EXPORT Passes
FilterRecursively(const Layout &            input,
                  ScalarType                output,
                  const RecursiveGaussian & gaussian,
                  std::size_t               maximumLocalBytes);

/** The pixels that smoothing keeps: those of a lattice or, on the axes marked, their means with the next pixel. */
struct Decimation
{
  Lattice                            lattice;
  std::array<bool, MaximumDimension> isMidway{};
  /** Whether both pixels are kept in place of their mean, which doubles those axes. */
  bool keepsPairs{ false };
};

/** Sigmas in pixels. 0 leaves an axis unsmoothed. */
using Sigmas = std::array<double, MaximumDimension>;

/** Smooths a whole image along each axis, and decimates each as soon as it is smooth. */
OclImaging_EXPORT Passes
SmoothRecursively(const Layout &     input,
                  const Layout &     output,
                  const Sigmas &     sigmas,
                  std::size_t        maximumLocalBytes,
                  const Decimation & decimation = {});
} // namespace itk::ocl

#endif
