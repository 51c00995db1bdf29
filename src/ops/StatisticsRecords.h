// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_StatisticsRecords_h
#define OclImaging_ops_StatisticsRecords_h

#include "blocks/Reducing.h"

namespace itk::ocl
{
#include "kernels/ops/StatisticsRecords.cl"
} // namespace itk::ocl

#endif
