// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_LinearStep_h
#define OclImaging_registration_dense_LinearStep_h

#include "registration/dense/BlockMetric.h"

namespace itk::ocl::dense
{
/** A small motion: the point at the lever x moves by motion(x). */
using Motion = Affine;

/** The Gauss-Newton step of a rigid or an affine transform. */
Motion
SolveForMotion(const BlockSums & sums, bool isRigid, unsigned int dimension);

/** The transform, followed by the motion. A rigid motion becomes a true rotation. */
Affine
ApplyMotion(const Affine & transform, const Motion & motion, bool isRigid);

/** The rotation about this axis, whose length is the angle. */
Affine
RotationAbout(const Coordinates & axis);

/** The mean product of two maps' values, over points at the distance 1 from the origin. */
double
MeanProductOf(const Affine & one, const Affine & other, unsigned int dimension);

/** The affine map that takes the first points nearest to the second. They must not lie in one plane. */
Affine
FitAffineMap(const std::vector<Coordinates> & from, const std::vector<Coordinates> & to, unsigned int dimension);
} // namespace itk::ocl::dense

#endif
