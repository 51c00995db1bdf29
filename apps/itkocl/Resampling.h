// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_Resampling_h
#define apps_itkocl_Resampling_h

#include "io/Box.h"
#include "itkOclTransformFile.h"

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

  /** Whether it only copies values. */
  bool
  PicksLabels() const
  {
    return Kind == Nearest || Kind == LabelGaussian;
  }

  Method       Kind{ Linear };
  unsigned int SplineOrder{ 3 };
};

/** The settings of an OclResampleImageFilter. The two grids have the transform's dimension. */
struct Resampling
{
  /** The part of the input that the filter asks for, to make a box of the output. It has the same frames. */
  io::Box
  FindInput(const io::Box & output) const;

  /** `values` is float or double, and holds the pixels of `input`. */
  io::AnyImage
  Run(const io::AnyImage & values, const io::Box & input, const io::Box & output, double defaultValue) const;

  io::AnyGrid                   Input;
  io::AnyGrid                   Output;
  OclAnyTransform::ConstPointer Transform;
  Interpolator                  Method;
};
} // namespace itk::ocl::apps

#endif
