// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_LinearStages_h
#define OclImaging_registration_dense_LinearStages_h

#include "registration/dense/BlockMetric.h"

namespace itk::ocl::dense
{
/** Is called after each iteration of a stage, with the share of that stage which is done. */
using StageObserver = std::function<void(unsigned int level, unsigned int iteration, double done)>;

/** The distance between the samples of the coarsest comparison. */
double
FindCoarsestSpacing(const ImagePair & images);

struct Start
{
  /** Relative, as BlockMetric has it. */
  Affine transform;
  /** Whether it is far from the headers' orientation, and quite another orientation fits nearly as well. */
  bool isAmbiguous{};
};

/** Fits rigid transforms from many orientations and places, and keeps the best. With `mayScale`, the last few are
 * compared as affine maps. */
Start
SearchForStart(BlockMetric & metric, bool mayScale, const StageObserver & observer);

/** Improves a relative transform, with samples that are first `coarsest` apart and at last about `finest`. */
Affine
RefineLinearly(BlockMetric &         metric,
               const Affine &        start,
               bool                  isRigid,
               double                coarsest,
               double                finest,
               const StageObserver & observer);
} // namespace itk::ocl::dense

#endif
