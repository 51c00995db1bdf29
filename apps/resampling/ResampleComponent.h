// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_resampling_ResampleComponent_h
#define apps_resampling_ResampleComponent_h

#include "resampling/ResampleImage.h"

namespace itk::ocl::apps
{
/** Runs the filter once, in float or double: `fill` writes the input's values, and `take` is handed the output's. */
template <typename TReal>
void
ResampleComponent(const Resampling &                   resampling,
                  const std::function<void(TReal *)> & fill,
                  const std::function<void(TReal *)> & take);

/** The part of the input that the filter asks for, to make a box of the output. */
Box
FindResamplingInput(const Resampling & resampling, const Box & output);
} // namespace itk::ocl::apps

#endif
