// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_ResampleComponents_h
#define src_io_ResampleComponents_h

#include "io/AnyImage.h"

#include <functional>

namespace itk::ocl::io
{
/** How values get from the input's type, through a resampler in float or double, to the output's. */
struct Conversion
{
  ScalarType OutputType{};
  bool       UsesDouble{};  ///< For interpolation.
  bool       PicksLabels{}; ///< Whether the resampler only copies values, which then stay exact.
  bool       Truncates{};   ///< Otherwise an integer output is rounded. It is always clamped.
  double     DefaultValue{};
  bool       SkipsNonFinite{}; ///< For a spline's prefilter, which would spread them.

  /** Float32 or Float64. */
  ScalarType
  GetWorkingType(ScalarType inputType) const
  {
    return (PicksLabels ? !FitsFloat(inputType) : UsesDouble) ? ScalarType::Float64 : ScalarType::Float32;
  }

  /** Double cannot hold every 64-bit label, so the resampler is given each label's rank. */
  bool
  UsesRanks(ScalarType inputType) const
  {
    return PicksLabels && (inputType == ScalarType::Int64 || inputType == ScalarType::UInt64);
  }
};

/** Given a scalar image of the working type, it returns a new one of that type. */
using ScalarResampler = std::function<AnyImage(const AnyImage & values, double defaultValue)>;

/** Calls the resampler once for each component of each frame, or twice if it skips values. */
AnyImage
ResampleComponents(const AnyImage & input, const Conversion & conversion, const ScalarResampler & resample);
} // namespace itk::ocl::io

#endif
