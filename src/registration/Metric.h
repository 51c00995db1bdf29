// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Metric_h
#define OclImaging_registration_Metric_h

#include "itkOclKernel.h"
#include "registration/Inputs.h"

#include <limits>
#include <optional>

namespace itk::ocl::reg
{
struct FrameMatrices;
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

  /** The same to the moving image's space. */
  Affine toMovingSpace;

  /** Of a B-spline. */
  const std::optional<Grid> & controlPoints;
};

/** Which of the inputs' images of rigidity take the places of a term's images. They have no pyramid and no mask. */
struct RigidityImages
{
  std::optional<std::size_t> fixed{};
  std::optional<std::size_t> moving{};

  /** The radius of their dilation, in pixels, for each physical unit between the control points. */
  double dilation{};
};

/** The host's half of a metric, which a function in metrics/ makes. Sample.cl says what the other half defines. */
struct Metric
{
  enum class Reads : std::uint8_t
  {
    Images,
    Transform,
    Points,
    ControlPoints
  };

  /** Gives a function that queues the kernels from the values of so many samples to their slopes and totals. */
  using FrameComparer =
    std::function<std::function<void(int sampleCount)>(const FrameMatrices &, const LevelImage & moving)>;

  /** The declaration of MetricConstants, and the rest. */
  const char * constantsSource{};
  const char * source{};
  Reads        reads{};
  /** Adds its MetricConstants to the kernel's arguments. */
  std::function<void(const MetricContext &, Kernel &)> addConstants{};
  int                                                  tableSize{};
  Defines                                              defines{};
  RigidityImages                                       rigidityImages{};

  /** Whether it needs the transform's derivatives with respect to position. */
  bool readsSlopes{};

  /** Whether it reads more of an image than the value and the gradient at a sample. */
  bool readsWholeImages{};

  /** Only of a groupwise metric. series/Groupwise.h makes those. */
  FrameComparer compareFrames{};
  int           mostFrames{ std::numeric_limits<int>::max() };

  bool
  TakesSamples() const
  {
    return reads == Reads::Images || reads == Reads::Transform;
  }
};
} // namespace itk::ocl::reg

#endif
