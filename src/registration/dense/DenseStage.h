// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_DenseStage_h
#define OclImaging_registration_dense_DenseStage_h

#include "registration/dense/LinearStages.h"

namespace itk::ocl::dense
{
/** Fills `field`, which lies on the fixed grid, with a deformation in voxels that comes before the affine map and does
 * not fold. It starts from no deformation or, if there is a `start`, from that physical map. Returns memory that it
 * no longer needs, which on the host may have changed places with the field's. */
StoredVolume
RunDenseStage(BlockMetric &         blocks,
              const DenseOptions &  options,
              const Affine &        affine,
              const PointMap &      start,
              StoredVolume &        field,
              const StageObserver & observer);
} // namespace itk::ocl::dense

#endif
