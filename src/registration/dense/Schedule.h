// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Schedule_h
#define OclImaging_registration_dense_Schedule_h

#include "registration/dense/ImagePair.h"

/** \file
 * The dense stage's levels and regularisation. A sigma is in a level's units. */
namespace itk::ocl::dense
{
struct LevelPlan
{
  const Level * fixed{};
  unsigned int  iterations{};
};

/** From the coarsest level to the finest that the effort allows. */
std::vector<LevelPlan>
PlanLevels(const ImagePair & images, const DenseOptions & options, bool startsDeformed);

/** Whether the effort is so low that the last level has half the resolution. */
bool
SkipsFinestLevel(const DenseOptions & options);

/** Of the Gaussian that smooths the forces. */
double
ChooseForceSigma(const DenseOptions & options);

struct Regularization
{
  /** Of the Gaussian that smooths the field after each step. */
  double fieldSigma{};
  /** Adam does not scale weaker forces up. */
  double leastForce{};
};

/** Both figures are at the level's resolution. `gain` is how much the level before has raised that similarity, on
 * detail which it could not see. A small gain shows that it has followed noise, or that little is left to find, so the
 * field is then held back. So it is where the images are unlike. */
Regularization
ChooseRegularization(const DenseOptions & options, unsigned int dimension, double similarity, double gain);
} // namespace itk::ocl::dense

#endif
