// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_blocks_Scalars_h
#define OclImaging_blocks_Scalars_h

#include "detail/itkOclScalarValue.h"
#include "itkOclKernel.h"

/** \file
 * Numbers whose type is known only at run time, for kernels. */

namespace itk::ocl
{
/** Sets the kernel's next argument. */
void
AddScalar(Kernel & kernel, ScalarType type, const ScalarValue & value);

/** A table for kernels to read. */
Volume
SendScalars(Job & job, ScalarType type, const ScalarValue * values, std::size_t count);

ScalarValue
LowestOf(ScalarType type);

ScalarValue
GreatestOf(ScalarType type);
} // namespace itk::ocl

#endif
