// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_TiledSolver_h
#define OclImaging_registration_dense_TiledSolver_h

#include "registration/dense/Solver.h"
#include "registration/dense/Tiling.h"

namespace itk::ocl::dense
{
/** Runs the iterations of one level that is on the host, tile by tile. All the tiles of a sweep start from the same
 * field, so their order has no effect. */
class TiledSolver
{
public:
  /** The arguments must last. */
  TiledSolver(const ImagePair &    images,
              const DenseOptions & options,
              const LevelPlan &    plan,
              const Level &        moving,
              const Affine &       affine);

  /** It holds device memory only meanwhile. */
  void
  Run(Field & field, const Iterations & iterations, const IterationObserver & observer);

private:
  struct Workspace;

  /** Brings these voxels of the tile to the device, and starts the solver on them. */
  void
  Start(Workspace & workspace, const Field & field, const Tile & tile, const Region & region) const;

  /** Visits each tile once, and spreads the reports over them. Returns how many of the iterations it has run. */
  unsigned int
  Sweep(Workspace & workspace, Field & field, Iterations iterations, const IterationObserver & observer);

  const ImagePair &    m_Images;
  const DenseOptions & m_Options;
  const LevelPlan &    m_Plan;
  const Level &        m_Moving;
  const Affine &       m_Affine;
  Tiling               m_Tiling;
  /** The optimizer's, after the last sweep and after the one before. */
  StoredVolume m_Moments;
  StoredVolume m_SpareMoments;
};
} // namespace itk::ocl::dense

#endif
