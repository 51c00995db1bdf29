// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_components_AffineForms_h
#define OclImaging_elastix_components_AffineForms_h

#include "elastix/files/ItkTransforms.h"

// elastix's other ways to give an affine map's matrix. Each function returns the parameters of ITK's AffineTransform,
// and throws std::invalid_argument for the wrong number of parameters.
namespace itk::ocl::elx
{
/** From angles, shears, scales and a shift. */
Numbers
AffineFromDti(const Numbers & parameters, unsigned int dimension);

/** From the matrix's logarithm and a shift. */
Numbers
AffineFromLogarithm(const Numbers & parameters, unsigned int dimension);
} // namespace itk::ocl::elx

#endif
