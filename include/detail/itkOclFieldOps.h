// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclFieldOps_h
#define itkOclFieldOps_h

#include "detail/itkOclGeometry.h"
#include "itkOclJob.h"

/** \file
 * Operations on a whole 2D or 3D displacement field that is on the device. */

namespace itk::ocl
{
/** Physical displacements in float. The grid's first index is 0. */
struct DeviceField
{
  Grid   grid;
  Volume vectors;
};

/** Fills the inverse's vectors. `affine` is near the field's map: the search for each point starts from its inverse,
 * and beyond the field's grid it continues the field. `errors` may have no buffer. It gets the physical distance by
 * which the field misses each point from the one found, which is large only where there is no inverse. */
OclImaging_EXPORT void
InvertField(Job &               job,
            const DeviceField & field,
            const Affine &      affine,
            const DeviceField & inverse,
            const Volume &      errors = {});

struct FieldSummary
{
  double least{};
  double most{};
  double mean{};
  double count{};
};

/** The determinant of the spatial Jacobian in a part of the field, from central differences. */
OclImaging_EXPORT FieldSummary
MeasureJacobian(Job & job, const DeviceField & field, const Region & part);

/** How many voxels from its start each voxel of the field ends, after the field and then the inverse. Voxels that leave
 * the inverse's grid do not count. */
OclImaging_EXPORT FieldSummary
MeasureRoundTrip(Job & job, const DeviceField & field, const DeviceField & inverse);
} // namespace itk::ocl

#endif
