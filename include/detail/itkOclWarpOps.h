// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclWarpOps_h
#define itkOclWarpOps_h

#include "detail/itkOclResampleOps.h"

/** \file
 * Warping by a displacement field that is one of a filter's inputs, and composing two such fields. */

namespace itk::ocl
{
/** How a field is read between its pixels and past its edge. */
enum class FieldLookup : std::uint8_t
{
  Nearest,     ///< There is no displacement past the edge.
  Linear,      ///< The same.
  LinearAtEdge ///< Past the edge, the displacement is that of the nearest position inside.
};

/** A displacement field, of which all the buffered pixels count. */
struct InputField
{
  Source      pixels;
  Grid        grid;
  FieldLookup lookup{};
};

/** The input at x + field(x). The pass reads the input's pixels or its coefficients, as that of Resample()
 * does. The lookup must be LinearAtEdge, unless the field covers the output. */
OclImaging_EXPORT Pass
Warp(const Job &           job,
     const Layout &        input,
     const Grid &          inputGrid,
     const Layout &        output,
     const Grid &          outputGrid,
     const InputField &    field,
     const Interpolation & interpolation);

/** first(x) + second(x + first(x)), on the grid of the first field, which must cover the output. */
OclImaging_EXPORT Pass
ComposeFields(const Job & job, const Layout & output, const InputField & first, const InputField & second);
} // namespace itk::ocl

#endif
