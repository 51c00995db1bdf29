// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Metric_h
#define OclImaging_registration_Metric_h

#include "itkOclKernel.h"
#include "registration/Inputs.h"

namespace itk::ocl::reg
{
struct LevelImage;

/** What a metric's constants may depend on. */
struct MetricContext
{
  const Inputs &     inputs;
  const LevelImage & fixed;
  const LevelImage & moving;
  /** The moving image's physical gradient that the kernels scale to 1. */
  double unitGradient;
  /** From a point of the fixed image to the transform's space, apart from the initial transform's deformations. */
  Affine toTransformSpace;
};

/** The host's half of a metric, which a function in metrics/ makes. Sample.cl says what the other half defines. */
struct Metric
{
  enum class Reads : std::uint8_t
  {
    Images,
    Transform,
    Points
  };

  /** The declaration of MetricConstants, and the rest. */
  const char * constantsSource{};
  const char * source{};
  Reads        reads{};
  /** Adds its MetricConstants to the kernel's arguments. */
  std::function<void(const MetricContext &, Kernel &)> addConstants{};
  int                                                  tableSize{};
  Defines                                              defines{};
};
} // namespace itk::ocl::reg

#endif
