// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclSyNOps_h
#define itkOclSyNOps_h

#include "detail/itkOclMetricv4Ops.h"

/** \file
 * The iterations of SyNImageRegistrationMethod, in plain terms. Arrays of two have the fixed side first. */

namespace itk::ocl::v4
{
struct WeightedMetric : MetricInputs
{
  double weight{ 1 };
};

struct SyNLevel
{
  Space                       domain;
  std::vector<WeightedMetric> metrics;

  /** Whether they are parts of an ObjectToObjectMultiMetricv4. Their weights then add up to 1. */
  bool balancesMetrics{};

  /** Whether the metrics see the images resampled on the domain, or else through the transforms. */
  bool resamplesImages{ true };

  /** They must outlive the level. */
  std::array<TransformTree, 2> initialTransforms{};
};

/** What may change from one iteration to the next. */
struct SyNStep
{
  double      learningRate{};
  double      updateVariance{};
  double      totalVariance{};
  bool        averagesUpdates{};
  Coordinates axisWeights{ 1, 1, 1, 1 };
};

/** Holds the images and the four fields of one level on the device. */
class OclImaging_EXPORT SyN
{
public:
  /** The job must outlive the result. */
  static std::unique_ptr<SyN>
  Create(Job & job, const SyNLevel & level);

  SyN() = default;
  SyN(const SyN &) = delete;
  SyN &
  operator=(const SyN &) = delete;
  virtual ~SyN();

  /** Both sides need their fields before the first iteration. */
  virtual void
  SetFields(std::size_t side, const RegistrationImage & toMiddle, const RegistrationImage & fromMiddle) = 0;

  /** Downloads one field, as float or double. */
  virtual void
  GetField(std::size_t side, bool isFromMiddle, const Layout & layout, void * host) const = 0;

  /** Gives the first metric's mean value from both sides, and the lesser of its two counts. */
  virtual MetricValue
  Iterate(const SyNStep & step) = 0;
};
} // namespace itk::ocl::v4

#endif
