// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclOverridePolicy_h
#define itkOclOverridePolicy_h

#include "detail/itkOclTransformTree.h"

/** \file
 * Decides whether an override gains from the device. docs/reference/overrides.md gives the rules. */

namespace itk::ocl
{
/** Filters that cost ITK about the same per pixel. */
enum class WorkKind : std::uint8_t
{
  Copy,
  LinearResampling,
  OnePass,
  Smoothing,
  CostlyResampling,
  Pyramid,
  Decomposition,
  Unknown,
  Iteration ///< Of an iterative method, whose Work counts each pixel once for each iteration.
};

/** One update of an override. */
struct Work
{
  WorkKind      kind{ WorkKind::Unknown };
  std::uint64_t pixels{};
  /** Between host and device, both ways. */
  std::uint64_t bytesMoved{};

  /** How many times the kind's cost each pixel takes, as for the neighbours in a window. */
  double costFactor{ 1 };
};

/** Accounts for a resampling's transform: what it costs ITK, and what the device must be sent for it. */
OclImaging_EXPORT void
AddTransform(Work & work, const TransformTree & transform);

/** Touches no driver unless the work is worth the device. If there is no device, the answer is yes: that is a
 * fall-back, which must not be quiet. */
OclImaging_EXPORT bool
ShouldUseDevice(const Work & work);

/** Notes work that ITK does instead. Enough of it justifies starting the device. */
OclImaging_EXPORT void
NoteStockRun(const Work & work);
} // namespace itk::ocl

#endif
