// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_transforms_RefineSpline_h
#define OclImaging_registration_transforms_RefineSpline_h

#include "detail/itkOclGeometry.h"

#include <vector>

namespace itk::ocl::reg
{
/** The weight of a node at that distance, in a B-spline of order 1 to 3. */
double
BasisAt(int order, double offset);

/** The nodes, of four numbers each, of the spline on another grid that equals the given one at those nodes.
 * The two grids have the same axes. */
std::vector<float>
RefineSpline(const std::vector<float> & nodes, const Grid & from, const Grid & to, unsigned int dimension, int order);
} // namespace itk::ocl::reg

#endif
