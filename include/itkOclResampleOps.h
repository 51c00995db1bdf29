// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclResampleOps_h
#define itkOclResampleOps_h

#include "itkOclGeometry.h"
#include "itkOclJob.h"

/** \file
 * Resampling. */

namespace itk::ocl
{
/** From the pixels of an output to positions in an input. */
struct Mapping
{
  Grid   output;
  Grid   input;
  Affine transform{ Affine::Identity() };

  /** The continuous input index of an output index, with the stock filter's round-off. It decides ties. */
  std::function<Coordinates(const Extent &)> stockIndex;
};

enum class InterpolatorKind : std::uint8_t
{
  Nearest,
  Linear
};

struct Interpolation
{
  InterpolatorKind kind{ InterpolatorKind::Linear };

  /** Outside the input: whether to repeat its nearest pixel, and else the bytes of an output pixel (zero if empty). */
  bool              extrapolates{ false };
  std::vector<char> defaultPixel;
};

/** The part of the input that an output region needs. It is never empty unless the input is. */
OclImaging_EXPORT Region
RequiredInputRegion(const Mapping & mapping, const Interpolation & interpolation, const Region & output);

/** The input must hold at least RequiredInputRegion(). */
OclImaging_EXPORT void
Resample(Job &                 job,
         const Volume &        input,
         const Volume &        output,
         const Mapping &       mapping,
         const Interpolation & interpolation);
} // namespace itk::ocl

#endif
