// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclResampleOps_h
#define itkOclResampleOps_h

#include "itkOclPass.h"
#include "detail/itkOclTransformTree.h"

/** \file
 * Resampling. */

namespace itk::ocl
{
/** Fills positions for pixels along x, from the given one on. Many threads may call it at once. */
using LineMap = std::function<void(const Extent & first, std::int64_t count, Coordinates * positions)>;

/** From the pixels of an output to positions in an input. */
struct Mapping : OutputMapping
{
  Grid input;

  /** Continuous input indices with the stock filter's round-off. They decide ties, and stand in for an opaque
   * transform. */
  LineMap stockLine;
};

enum class InterpolatorKind : std::uint8_t
{
  Nearest,
  Linear,
  BSpline,
  WindowedSinc,
  Gaussian,
  LabelGaussian
};

enum class SincWindow : std::uint8_t
{
  Blackman,
  Cosine,
  Hamming,
  Lanczos,
  Welch
};

struct Interpolation
{
  InterpolatorKind kind{ InterpolatorKind::Linear };

  unsigned int splineOrder{ 3 };

  unsigned int sincRadius{ 3 };
  SincWindow   window{ SincWindow::Hamming };
  bool         padsWithZero{ false }; ///< Whether the sinc finds zeros past the edge, and not the edge's value.

  Coordinates sigmas{};  ///< Of the Gaussians, in pixels.
  Coordinates cutOffs{}; ///< Their reach, in pixels.

  /** Outside the input: whether to repeat its nearest pixel, and else the bytes of an output pixel (zero if empty). */
  bool              extrapolates{ false };
  std::vector<char> defaultPixel;

  bool
  NeedsCoefficients() const
  {
    return kind == InterpolatorKind::BSpline && splineOrder >= 2;
  }
};

/** The part of the input that an output region needs. It is never empty unless the input is. */
OclImaging_EXPORT Region
RequiredInputRegion(const Mapping & mapping, const Interpolation & interpolation, const Region & output);

/** The type of the coefficients that an interpolation reads, if it NeedsCoefficients(). */
OclImaging_EXPORT ScalarType
TypeOfCoefficients(const Job & job, ScalarType input, ScalarType output);

/** The pass reads the input's pixels or, if the interpolation NeedsCoefficients(), those. */
OclImaging_EXPORT Pass
Resample(const Layout & input, const Layout & output, const Mapping & mapping, const Interpolation & interpolation);
} // namespace itk::ocl

#endif
