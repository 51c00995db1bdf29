// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_resampling_Interpolator_h
#define apps_resampling_Interpolator_h

#include <cstdint>

namespace itk::ocl::apps
{
struct Interpolator
{
  enum Method : std::uint8_t
  {
    Nearest,
    Linear,
    BSpline,
    Blackman,
    Cosine,
    Hamming,
    Lanczos,
    Welch,
    Gaussian,
    LabelGaussian
  };

  Method       Kind{ Linear };
  unsigned int SplineOrder{ 3 };
};
} // namespace itk::ocl::apps

#endif
