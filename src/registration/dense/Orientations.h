// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Orientations_h
#define OclImaging_registration_dense_Orientations_h

#include "detail/itkOclGeometry.h"

#include <vector>

namespace itk::ocl::dense
{
/** Rotations that leave no orientation more than about 22 degrees from one of them. */
std::vector<Affine>
SpreadRotations(unsigned int dimension);

/** The 24 rotations that take the axes onto the axes, by which most wrong headers differ from right ones. */
std::vector<Affine>
ListAxisRotations();
} // namespace itk::ocl::dense

#endif
