// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Foreground_h
#define OclImaging_registration_dense_Foreground_h

#include "registration/dense/ImagePyramid.h"

namespace itk::ocl::dense
{
/** Where an image differs from its background, inside its mask. */
class Foreground
{
public:
  /** Fails if the mask leaves nothing. */
  Foreground(const Workbench & bench, const ImagePyramid & image, const std::vector<std::size_t> & channels);

  /** Physical. */
  const Coordinates &
  GetCentre() const
  {
    return m_Centre;
  }

  /** The root mean square of the distances from the centre. */
  double
  GetRadius() const
  {
    return m_Radius;
  }

  /** Physical points that cover it evenly, however many of the first are taken. */
  std::vector<Coordinates>
  Sample(std::size_t count) const;

private:
  unsigned int              m_Dimension;
  Grid                      m_Grid;
  std::vector<std::int64_t> m_Voxels;
  Coordinates               m_Centre{};
  double                    m_Radius{};
};
} // namespace itk::ocl::dense

#endif
