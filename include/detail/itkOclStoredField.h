// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclStoredField_h
#define itkOclStoredField_h

#include "detail/itkOclFieldOps.h"
#include "detail/itkOclStoredVolume.h"

/** \file
 * The operations of itkOclFieldOps.h, for fields that are all on the device or all on the host. */

namespace itk::ocl
{
struct StoredField
{
  Grid         grid;
  StoredVolume vectors;
};

OclImaging_EXPORT void
InvertField(Job & job, const StoredField & field, const Affine & affine, const StoredField & inverse);

FieldSummary
MeasureJacobian(Job & job, const StoredField & field);

FieldSummary
MeasureRoundTrip(Job & job, const StoredField & field, const StoredField & inverse);
} // namespace itk::ocl

#endif
