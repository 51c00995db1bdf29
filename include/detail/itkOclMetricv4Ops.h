// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMetricv4Ops_h
#define itkOclMetricv4Ops_h

#include "detail/itkOclRegistrationImage.h"
#include "detail/itkOclTransformTree.h"
#include "itkOclJob.h"

#include <optional>

/** \file
 * ITK's v4 image metrics, in 2D and 3D and in plain terms. */

namespace itk::ocl::v4
{
/** Where the voxels of an image, a field or a virtual domain lie. */
struct Space
{
  unsigned int dimension{};
  Grid         grid;
  Coordinates  spacing{};

  /** TransformIndexToPhysicalPoint(). */
  std::function<Coordinates(const Extent &)> stockPoint{};

  /** For the first and the last face along each axis: whether ITK's round-off puts the point half a voxel beyond it
   * inside the image. The central differences of the face's voxels read that point. */
  std::array<std::array<bool, 2>, 3> includesEdge{};
};

/** GradientRecursiveGaussianImageFilter. */
struct GradientFilter
{
  /** Physical. Without them, the image's largest spacing. */
  std::optional<Coordinates> sigmas;
  bool                       normalizesAcrossScale{ true };
};

struct MetricSettings
{
  enum class Kind : std::uint8_t
  {
    MeanSquares,
    Correlation,
    NeighborhoodCorrelation,
    Mattes,
    Demons
  };

  Kind kind{};

  /** What the stock metric computes in. Its thresholds follow from that. */
  ScalarType precision{ ScalarType::Float64 };

  /** For the fixed image and the moving one. Otherwise the interpolation is linear. */
  std::array<bool, 2> picksNearest{};

  bool usesFixedGradient{};

  /** Without one, the gradient is that of central differences. */
  std::optional<GradientFilter> gradientFilter{};

  std::int64_t bins{};
  Extent       radius{};
  double       leastDifference{};
  double       leastDenominator{};
};

struct MaskedImage
{
  Space                            space;
  RegistrationImage                pixels;
  std::optional<RegistrationImage> mask;

  /** The continuous index of a point in the mask, with ITK's round-off. */
  PointMap stockMaskIndex{};
};

/** Physical points, with a float for each axis. */
struct PointList
{
  const float * coordinates{};
  std::int64_t  count{};
};

struct MetricInputs
{
  MetricSettings settings;
  MaskedImage    fixed;
  MaskedImage    moving;

  /** Without them, the metric takes every voxel of the virtual domain. */
  std::optional<PointList> points{};

  /** If the points were given in the fixed image's space: all of them, also those outside the virtual domain. */
  std::optional<PointList> fixedPoints{};
};

inline TransformTree
IdentityTree()
{
  return { TransformTree::Kind::Linear, Affine::Identity(), {}, {}, [](const Coordinates & point) { return point; } };
}

/** The moving transform, as far as a metric needs it. */
struct OptimizedTransform
{
  TransformTree tree;
  std::int64_t  parameterCount{};

  /** For a linear transform: its Jacobian with respect to the parameters at a point, row by row. */
  std::function<std::vector<double>(const Coordinates &)> jacobianAt;
};

struct MetricValue
{
  double       value{};
  std::int64_t validCount{};
};

/** Mattes's joint density. A row has one bin of the fixed image. */
struct JointDensity
{
  std::vector<double>   values;
  std::array<double, 2> origin{};
  std::array<double, 2> binSize{};
};

/** Holds a metric's images and samples on the device. */
class OclImaging_EXPORT Metric
{
public:
  /** The points must outlive the metric. */
  static std::unique_ptr<Metric>
  Create(Job & job, const Space & domain, const MetricInputs & inputs, const TransformTree & fixedTransform);

  Metric() = default;
  Metric(const Metric &) = delete;
  Metric &
  operator=(const Metric &) = delete;
  virtual ~Metric();

  /** The derivative may be null. Otherwise it has a number of the settings' precision for each parameter. */
  virtual MetricValue
  Evaluate(Job &                      job,
           const TransformTree &      fixedTransform,
           const OptimizedTransform & transform,
           void *                     derivative) = 0;

  /** Of the last evaluation. Only Mattes has one. */
  virtual JointDensity
  GetJointDensity() const = 0;
};
} // namespace itk::ocl::v4

#endif
