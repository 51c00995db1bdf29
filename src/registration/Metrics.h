// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Metrics_h
#define OclImaging_registration_Metrics_h

#include "registration/LevelImage.h"

namespace itk::ocl::reg
{
/** What a metric's constants may depend on. */
struct MetricContext
{
  const Inputs &     inputs;
  const LevelImage & fixed;
  const LevelImage & moving;
  /** The moving image's physical slope that makes a force of 1. */
  double unitSlope;
  /** From a point of the fixed image to the transform's frame, apart from the initial transform's deformations. */
  Affine toFrame;
};

using Tuning = std::array<Coordinates, 4>;

/** The host's half of a metric. Sample.cl says what the other half must define. */
struct Metric
{
  enum class Reads : std::uint8_t
  {
    Images,
    Transform,
    Points
  };

  const char *                                 source{};
  Reads                                        reads{};
  std::function<Tuning(const MetricContext &)> tune;
  int                                          tableSize{};
  Defines                                      defines{};
};

/** The options are at the level. */
Metric
ReadMetric(const Options & options, std::size_t number);
} // namespace itk::ocl::reg

#endif
