// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMorphologyOps_h
#define itkOclMorphologyOps_h

#include "detail/itkOclNeighborhood.h"
#include "detail/itkOclScalarValue.h"
#include "itkOclPass.h"

/** \file
 * Dilation and erosion. */

namespace itk::ocl
{
enum class Morphology : std::uint8_t
{
  Dilation,
  Erosion
};

/** The greatest or the least pixel of each window. The boundary is the value beyond the image's edge. */
OclImaging_EXPORT Passes
GrayscaleMorphology(Morphology          kind,
                    const Layout &      input,
                    const Layout &      output,
                    const Window &      window,
                    const ScalarValue & boundary);

struct BinaryValues
{
  ScalarValue foreground;

  /** For the pixels that leave the foreground. All others outside it keep their values. */
  ScalarValue background;
  bool        isBoundaryForeground;
};

/** A pixel is in the foreground if any pixel of its window is, or if all are. The source is the passes' input. */
OclImaging_EXPORT Passes
BinaryMorphology(Morphology           kind,
                 const Source &       input,
                 const Layout &       output,
                 const Window &       window,
                 const BinaryValues & values);
} // namespace itk::ocl

#endif
