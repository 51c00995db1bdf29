// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRecursiveOps_h
#define itkOclRecursiveOps_h

#include "itkOclGatherOps.h"

/** \file
 * ITK's recursive Gaussian filters. Input and output may be the same volume. */

namespace itk::ocl
{
constexpr std::size_t DefaultMaximumLocalBufferSize = 32 * 1024;

/** ITK's filters refuse shorter lines. */
constexpr unsigned int ShortestRecursiveLine = 4;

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

/** The output must span whole lines of the image along the axis. */
OclImaging_EXPORT void
FilterRecursively(Job &                     job,
                  const Volume &            input,
                  const Volume &            output,
                  const RecursiveGaussian & gaussian,
                  std::size_t               maximumLocalBytes);

/** The pixels that smoothing keeps: those of a lattice or, on the axes marked, their means with the next pixel. */
struct Decimation
{
  Lattice                            lattice;
  std::array<bool, MaximumDimension> isMidway{};
};

/** Sigmas in pixels. 0 leaves an axis unsmoothed. */
using Sigmas = std::array<double, MaximumDimension>;

/** Smooths a whole image along each axis, and decimates each as soon as it is smooth. */
OclImaging_EXPORT void
SmoothRecursively(Job &              job,
                  const Volume &     input,
                  const Volume &     output,
                  const Sigmas &     sigmas,
                  std::size_t        maximumLocalBytes,
                  const Decimation & decimation = {});
} // namespace itk::ocl

#endif
