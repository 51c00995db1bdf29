// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Poses_h
#define OclImaging_registration_Poses_h

#include "registration/Inputs.h"

/** \file
 * The rigid parts of affine maps, and their means. */

namespace itk::ocl::reg
{
/** The map with this one's matrix that takes one point to another. */
OclImaging_EXPORT Affine
MovedToTake(Affine map, const Coordinates & from, const Coordinates & to);

/** The rigid map whose matrix is nearest to this one's, and that takes the centre to the same point. */
OclImaging_EXPORT Affine
RigidPartOf(const Affine & map, const Coordinates & centre, unsigned int dimension);

/** Entry by entry. */
OclImaging_EXPORT Affine
MeanOf(const std::vector<Affine> & maps);

/** The angles about x, y and z, in radians, of a rotation that turns a point about them in that order. */
OclImaging_EXPORT Coordinates
AnglesOf(const Affine & rigid, unsigned int dimension);

OclImaging_EXPORT Coordinates
CentreOf(const Grid & grid);
} // namespace itk::ocl::reg

#endif
