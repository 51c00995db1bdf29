// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclComponentOps_h
#define itkOclComponentOps_h

#include "detail/itkOclScalarValue.h"
#include "itkOclPass.h"

/** \file
 * Connected components. Pixels are neighbours if they share a face or, if fully connected, a corner. */

namespace itk::ocl
{
struct Components
{
  std::uint64_t count;

  /** What the passes make of this source is 0 for the background. They number the components from 1, in the order of
   * their first pixels. There are no passes if the source is that already. */
  Source labels;
  Passes renumbering;
};

/** Of the pixels that are not 0, after the passes. The layout is that of their result, or of the source. */
OclImaging_EXPORT Components
FindComponents(Job & job, const Source & source, const Passes & before, bool isFullyConnected);

/** Gives the foreground's value to the pixels from which every path to the image's edge crosses the foreground. */
OclImaging_EXPORT void
FillHoles(Job & job, const Source & input, const ScalarValue & foreground, bool isFullyConnected, const Sink & output);
} // namespace itk::ocl

#endif
