// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_KernelSources_h
#define OclImaging_registration_KernelSources_h

#include "ops/KernelSources.h"

/** The files of kernels/registration/, embedded at build time. */
namespace itk::ocl::kernels
{
extern const char * const Affine;
extern const char * const BendingEnergy;
extern const char * const BSpline;
extern const char * const Clear;
extern const char * const Correlation;
extern const char * const Euler;
extern const char * const Evaluate;
extern const char * const Gradient;
extern const char * const GradientDescent;
extern const char * const Group;
extern const char * const Linear;
extern const char * const MeanSquares;
extern const char * const MutualInformation;
extern const char * const PointDistance;
extern const char * const Probe;
extern const char * const Random;
extern const char * const RegularStep;
extern const char * const Sample;
extern const char * const Sensitivity;
extern const char * const Similarity;
extern const char * const Space;
extern const char * const Survey;
extern const char * const Transform;
extern const char * const Translation;
} // namespace itk::ocl::kernels

#endif
