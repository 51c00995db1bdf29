// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Field_h
#define OclImaging_registration_dense_Field_h

#include "detail/itkOclFieldOps.h"
#include "registration/dense/Smoothing.h"

#include <optional>

namespace itk::ocl::dense
{
/** The deformation that comes before the affine map, as displacements in the voxels of the present level.
 *
 * Each change to it passes through RelaxCompression in Regularize.cl. */
class Field
{
public:
  /** The Jacobian that the result has at least, before the affine map. */
  static constexpr double LeastJacobian = 0.05;

  /** `vectors` has room for the finest grid, and `scratch` for as many floats. */
  Field(const Workbench & bench, Volume vectors, Volume scratch);

  const Volume &
  GetVectors() const
  {
    return m_Vectors;
  }

  /** Starts from the given vectors, which lie on the grid. */
  void
  Assign(const Grid & grid, const std::vector<float> & vectors);

  /** Moves to another grid. */
  void
  Resample(const Grid & grid);

  /** Sigma is in the units of the level, whose grid the field must have. */
  void
  SetSmoothing(const Level & level, double sigma);

  /** Smooths a float4 for each voxel, which lies in the scratch, and takes the result. */
  void
  TakeSmoothed(const Volume & otherScratch);

  /** Relaxes the field until no Jacobian is below the bound. That ends, because it also shrinks a field that resists.
   */
  void
  RemoveFolds();

private:
  void
  Relax(const Volume & input, const Volume & output, float scale = 1, const Volume & foundCompression = {});

  const Workbench &        m_Bench;
  Volume                   m_Vectors;
  Volume                   m_Scratch;
  Grid                     m_Grid;
  std::optional<Smoothing> m_Smoothing;
  std::optional<Kernel>    m_SmoothField;
  Kernel                   m_Relax;
  Kernel                   m_Refine;
};

/** Turns the deformation in the field, if there is any, into physical displacements that include the affine map. */
void
AddAffineMap(const Workbench & bench, const DeviceField & field, bool hasDeformation, const Affine & affine);
} // namespace itk::ocl::dense

#endif
