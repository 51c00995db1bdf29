// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_Decimate_h
#define OclImaging_ops_Decimate_h

#include "detail/itkOclConvolveOps.h"
#include "detail/itkOclRecursiveOps.h"

namespace itk::ocl
{
/** The filter, followed by the decimation of its axis. */
AxisKernel
Decimate(AxisKernel kernel, const Decimation & decimation);
} // namespace itk::ocl

#endif
