// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclNeighborhoodOps_h
#define itkOclNeighborhoodOps_h

#include "detail/itkOclGeometry.h"
#include "detail/itkOclNeighborhood.h"
#include "detail/itkOclScalarValue.h"
#include "itkOclPass.h"

#include <optional>

/** \file
 * Operations on the neighbourhood of each pixel. Beyond the edge of the image, the edge repeats. */

namespace itk::ocl
{
/** Over a box. */
OclImaging_EXPORT Passes
Mean(const Job & job, const Layout & input, const Layout & output, const Extent & radius);

/** The mean of each bin of so many pixels. The bins start at index 0. An integer is rounded, or else truncated. */
OclImaging_EXPORT Pass
BinShrink(const Layout & output, const Extent & factors, bool rounds);

/** Over a box. */
OclImaging_EXPORT Pass
Median(const Layout & output, const Extent & radius);

/** The inner product of a box with the weights, which go along x first. A boundary takes the place of the edge. */
OclImaging_EXPORT Passes
Correlate(const Layout &                     input,
          const Layout &                     output,
          const Extent &                     radius,
          const std::vector<double> &        weights,
          const std::optional<ScalarValue> & boundary);

/** From central differences. */
OclImaging_EXPORT Pass
GradientMagnitude(const Layout & output, const Coordinates & spacing, bool isSquared = false);

/** One step of Perona and Malik's diffusion. The flux through a face falls as exp(-(gradient / edgeScale)^2). */
OclImaging_EXPORT Pass
Diffuse(const Layout & output, const Coordinates & spacing, double squaredEdgeScale, double timeStep);
} // namespace itk::ocl

#endif
