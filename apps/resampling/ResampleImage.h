// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_resampling_ResampleImage_h
#define apps_resampling_ResampleImage_h

#include "common/Box.h"
#include "resampling/Interpolator.h"

#include "itkOclTransformFile.h"

#include <optional>

namespace itk::ocl::apps
{
/** The two grids have the transform's dimension. */
struct Resampling
{
  Grid                          Input;
  Grid                          Output;
  OclAnyTransform::ConstPointer Transform;
  Interpolator                  Method;
  double                        DefaultValue{};
  std::optional<Box>            InputPart{};  ///< The pixels that are given. Default: all.
  std::optional<Box>            OutputPart{}; ///< The pixels to make. Default: all.
};

/** How values get from the input's type to the output's. */
struct Conversion
{
  ComponentType OutputType{};
  bool          UsesDouble{};      ///< For interpolation. Labels stay exact either way.
  bool          TruncatesInput{};  ///< Drops the fractions before interpolating.
  bool          TruncatesOutput{}; ///< Otherwise an integer output is rounded. It is always clamped.
};

/** Resamples each component. The pixels of `input` are taken to lie on resampling.Input, and the result gets `grid`. */
AnyImage
ResampleImage(const AnyImage & input, const Resampling & resampling, const Conversion & conversion, const Grid & grid);

/** The memory that ResampleImage takes besides its argument and its result: per input pixel, and per output pixel. */
std::pair<double, double>
WorkingBytesOf(ComponentType inputType, const Resampling & resampling, const Conversion & conversion);
} // namespace itk::ocl::apps

#endif
