// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_demons_Force_h
#define OclImaging_registration_demons_Force_h

#include "detail/itkOclDemons.h"
#include "registration/dense/Workbench.h"

namespace itk::ocl::demons
{
/** The fixed and the moving image on the device, and the update that they give for a field. */
class Force
{
public:
  /** The field has the region, and its voxels are those of the fixed image. */
  Force(const dense::Workbench & bench, const Region & region, const DemonsImage & fixed, const DemonsImage & moving);

  const Grid &
  GetFixedGrid() const
  {
    return m_FixedGrid;
  }

  const Coordinates &
  GetFixedSpacing() const
  {
    return m_FixedSpacing;
  }

  /** Queues the update. If the result is the field, the update is added to it. The diffeomorphic filter needs a float
   * of scratch memory for each voxel. */
  void
  FindUpdate(const DemonsSettings & settings, const Volume & field, const Volume & result, const Volume & scratch);

  /** Waits for the kernels, and gives the measures of the last update. */
  std::optional<DemonsMeasures>
  Measure() const;

private:
  Kernel
  MakeKernel(const char * name, const Volume & field) const;

  /** Runs a kernel from MakeKernel() over the field. */
  void
  Launch(Kernel & kernel) const;

  std::int64_t
  CountGroups(const Kernel & kernel) const;

  Affine
  MapSlopesToGradient(const DemonsSettings & settings) const;

  const dense::Workbench & m_Bench;
  Region                   m_Region;
  /** The voxels of each work item. */
  std::int64_t m_Run;

  Volume      m_Fixed;
  Grid        m_FixedGrid;
  Coordinates m_FixedSpacing;
  Volume      m_Moving;
  Grid        m_MovingGrid;
  Coordinates m_MovingSpacing;
  ScalarType  m_MovingType;
  cl_long16   m_VoxelToMoving;

  Volume m_GroupSums;
};
} // namespace itk::ocl::demons

#endif
