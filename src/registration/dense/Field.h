// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Field_h
#define OclImaging_registration_dense_Field_h

#include "detail/itkOclStoredField.h"
#include "registration/dense/Relaxation.h"

namespace itk::ocl::dense
{
/** The deformation that comes before the affine map, as displacements in the voxels of the present level.
 *
 * Each change to it passes through a Relaxation. */
class Field
{
public:
  /** `vectors` has room for the finest grid, and `scratch` for as many floats. */
  Field(const Workbench & bench, StoredVolume vectors, StoredVolume scratch);

  /** On the present grid. */
  StoredVolume
  GetVectors() const
  {
    return m_Vectors.As(m_Vectors.With(m_Grid.region));
  }

  /** Room for other vectors on that grid. */
  StoredVolume
  GetScratch() const
  {
    return m_Scratch.As(m_Vectors.With(m_Grid.region));
  }

  /** Makes those the field's. Only for a field on the host, where the two are alike. */
  void
  TakeScratch()
  {
    std::swap(m_Vectors, m_Scratch);
  }

  /** Starts from the given vectors, which lie on the grid. */
  void
  Assign(const Grid & grid, const std::vector<float> & vectors);

  /** Moves to another grid. */
  void
  Resample(const Grid & grid);

  /** Relaxes the field until no Jacobian is below the bound. That ends, because it also shrinks a field that resists.
   */
  void
  RemoveFolds();

private:
  /** Tries so many rounds, and says whether the field is then free of folds. */
  bool
  RelaxInStrips(int rounds);

  void
  Relax(const StoredVolume & input, const StoredVolume & output, float scale = 1, const Volume & foundCompression = {});

  const Workbench & m_Bench;
  StoredVolume      m_Vectors;
  StoredVolume      m_Scratch;
  Grid              m_Grid;
};

/** Fills the field with physical displacements: those of the deformation, if it exists, and then the affine map. On the
 * device, the two may be one buffer. */
void
AddAffineMap(const Workbench &    bench,
             const StoredVolume & deformation,
             const Affine &       affine,
             const StoredField &  field);
} // namespace itk::ocl::dense

#endif
