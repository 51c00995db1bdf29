// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_transforms_RefineSpline_h
#define OclImaging_registration_transforms_RefineSpline_h

#include "detail/itkOclGeometry.h"

#include <vector>

namespace itk::ocl::reg
{
/** The nodes, of four numbers each, of the spline on another grid that equals the given one at those nodes.
 * The two grids have the same axes. */
std::vector<float>
RefineSpline(const std::vector<float> & nodes, const Grid & from, const Grid & to, unsigned int dimension, int order);
} // namespace itk::ocl::reg

#endif
