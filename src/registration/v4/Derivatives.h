// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_v4_Derivatives_h
#define OclImaging_registration_v4_Derivatives_h

#include "registration/v4/SampleMap.h"

/** \file
 * From the samples' forces to the derivative with respect to a transform's parameters. */

namespace itk::ocl::v4
{
/** The Jacobian must be an affine function of the point, as that of every linear transform is. */
std::vector<double>
DeriveLinear(Job & job, const Samples & samples, const Volume & forces, const OptimizedTransform & transform);

/** The map's only deformation is a B-spline, and the map has the samples' positions among its nodes. */
std::vector<double>
DeriveSpline(Job & job, const Samples & samples, const Volume & forces, const SampleMap & map);

/** For a displacement field on the samples' domain. This may be the forces themselves. */
Volume
DeriveField(Job & job, const Samples & samples, const Volume & forces);

/** What a map's nodePositions are if its first deformation is a B-spline. ITK's round-off decides whether a sample on
 * the edge of the spline's domain moves at all, so the host computes them as ITK does. */
Volume
PlaceAmongNodes(Job & job, const Samples & samples, const SampleMap & map);
} // namespace itk::ocl::v4

#endif
