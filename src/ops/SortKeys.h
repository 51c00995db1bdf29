// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_SortKeys_h
#define OclImaging_ops_SortKeys_h

#include "detail/itkOclStatisticsOps.h"

#include <optional>

/** \file
 * The host's side of SortKeyOf() in Reduce.cl, which turns a scalar into an integer that sorts as it does. */

namespace itk::ocl
{
/** Keys past those of the infinities give the infinities. */
ScalarValue
ValueOfSortKey(std::int64_t key, ScalarType type);

/** The least key that fits the kernels' SortKey and whose value is not below the bound. Empty if every value is. */
std::optional<std::int64_t>
LeastSortKeyFrom(double bound, ScalarType type);
} // namespace itk::ocl

#endif
