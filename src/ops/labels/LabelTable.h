// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_labels_LabelTable_h
#define OclImaging_ops_labels_LabelTable_h

#include "blocks/Reducing.h"
#include "detail/itkOclScalarValue.h"

/** \file
 * The host's side of LabelTable.cl: reductions that keep a total for each label, however many and large they are. */

namespace itk::ocl
{
#include "kernels/ops/labels/LabelRecord.cl"

enum class LabelTableKind : std::uint8_t
{
  Counts,  ///< The input is the labels.
  Pairs,   ///< The input is other labels.
  Measures ///< The input is values.
};

/** Some of the pixels that have one key. */
struct LabelSlot
{
  ScalarValue     label;
  LabelRecord     record;
  const cl_uint * words;

  /** The input, from whose first pixel the words' indices count. */
  const Layout & block;
};

/** The pass that ends a reduction of the input. It gives each slot to the function, in no fixed order. */
Pass
FillLabelTables(LabelTableKind                         kind,
                const Source &                         input,
                const Source &                         labels,
                std::function<void()>                  start,
                std::function<void(const LabelSlot &)> take);
} // namespace itk::ocl

#endif
