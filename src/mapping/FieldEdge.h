// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_mapping_FieldEdge_h
#define OclImaging_mapping_FieldEdge_h

#include "detail/itkOclResampleOps.h"

/** \file
 * Resampling and sampling through fields that need not end at their edge, as a transform's fields do. */

namespace itk::ocl
{
/** The displacement of a point outside a field. It holds for all the fields of a mapping. */
enum class FieldEdge : std::uint8_t
{
  Zero,
  Repeated
};

Pass
Resample(const Layout &        input,
         const Layout &        output,
         const Mapping &       mapping,
         const Interpolation & interpolation,
         FieldEdge             edge);

Pass
SampleDisplacements(const Layout & output, const OutputMapping & mapping, FieldEdge edge);
} // namespace itk::ocl

#endif
