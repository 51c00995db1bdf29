// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMorphologyFilters_h
#define itkOclMorphologyFilters_h

#include "detail/itkOclMorphologyOps.h"
#include "itkOclExecution.h"

/** \file
 * Turns the settings of ITK's dilating and eroding filters into passes. */

namespace itk::ocl
{
template <typename TFilter>
Passes
BinaryMorphologyOf(Morphology kind, const TFilter & filter, Execution & execution)
{
  // Both binary filters put the element on the pixels that they read, which mirrors it. The grey-scale ones do not.
  Window window = WindowOf(filter.GetKernel());
  std::reverse(window.isIn.begin(), window.isIn.end());
  const BinaryValues values{ ScalarValueOf(filter.GetForegroundValue()),
                             ScalarValueOf(filter.GetBackgroundValue()),
                             filter.GetBoundaryToForeground() };
  return BinaryMorphology(
    kind, execution.SourceOf(filter.GetInput()), WholeLayoutOf(*filter.GetOutput()), window, values);
}

template <typename TFilter>
Passes
GrayscaleMorphologyOf(Morphology kind, const TFilter & filter, const Job & job)
{
  const Window window = WindowOf(filter.GetKernel());
  const auto   algorithm = filter.GetAlgorithm();
  if (!IsBox(window) && algorithm != decltype(algorithm)::BASIC && algorithm != decltype(algorithm)::HISTO)
  {
    job.Refuse("ITK takes a polygon line by line, which gives other results near the edge, and has no device form. "
               "Call SetAlgorithm() with HISTO after SetKernel().");
  }
  return GrayscaleMorphology(kind,
                             WholeLayoutOf(*filter.GetInput()),
                             WholeLayoutOf(*filter.GetOutput()),
                             window,
                             ScalarValueOf(filter.GetBoundary()));
}
} // namespace itk::ocl

#endif
