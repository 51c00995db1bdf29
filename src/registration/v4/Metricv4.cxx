// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclMetricv4Ops.h"

#include "detail/itkOclWholeVolumes.h"
#include "registration/v4/Derivatives.h"
#include "registration/v4/Similarity.h"

namespace itk::ocl::v4
{
namespace
{
bool
AreEqual(const Affine & one, const Affine & other)
{
  return one.matrix == other.matrix && one.offset == other.offset;
}

template <typename TReal>
void
WriteDerivative(const std::vector<double> & sums, double gain, void * derivative)
{
  std::transform(sums.begin(), sums.end(), static_cast<TReal *>(derivative), [gain](double sum) {
    return static_cast<TReal>(gain * sum);
  });
}

class DeviceMetric final : public Metric
{
public:
  DeviceMetric(Job & job, const Space & domain, const MetricInputs & inputs, const TransformTree & fixedTransform)
    : m_Settings(inputs.settings)
    , m_Fixed(job, inputs.fixed)
    , m_Moving(job, inputs.moving)
    , m_Similarity(Similarity::Create(job, inputs.settings, domain, inputs.points))
    , m_Samples(m_Similarity->GetSamples())
  {
    std::optional<Samples> fixedPoints;
    if (inputs.fixedPoints && m_Settings.kind == MetricSettings::Kind::Mattes)
    {
      fixedPoints.emplace(job, inputs.fixed.space, inputs.fixedPoints);
    }
    m_Similarity->Prepare(
      job, { m_Fixed, SampleMap(job, m_Samples, fixedTransform) }, m_Moving, fixedPoints ? &*fixedPoints : nullptr);
  }

  MetricValue
  Evaluate(Job &                      job,
           const TransformTree &      fixedTransform,
           const OptimizedTransform & transform,
           void *                     derivative) override
  {
    SampleMap                        map(job, m_Samples, transform.tree);
    const std::vector<Chain::Step> & steps = map.chain.GetChain().steps;
    const Deformation * const        deformation = steps.empty() ? nullptr : steps.front().deformation;
    const bool                       isSpline = deformation && deformation->kind > Deformation::Kind::NearestField;
    const bool                       isField = deformation && !isSpline;
    if (derivative && deformation &&
        (steps.size() > 1 ||
         transform.parameterCount != deformation->grid.region.PixelCount() * m_Samples.GetDomain().dimension))
    {
      job.Refuse("the derivative has no device form if the moving transform has a B-spline or a displacement field "
                 "beside what is optimized. Resample the moving image through the other transforms first.");
    }
    if (isSpline)
    {
      map.nodePositions = this->FindNodePositions(job, map);
    }

    // ITK's Jacobian of a linear transform includes all its parts.
    const Reading moving = m_Similarity->ReadMoving(
      job,
      { m_Moving, map },
      derivative ? std::optional(deformation ? map.GetGradientMap() : Affine::Identity()) : std::nullopt);
    const Similarity::Outcome outcome = m_Similarity->Compare(
      job, { this->FindFixedValues(job, fixedTransform), moving.values, moving.gradients, isField });
    if (!derivative)
    {
      return outcome;
    }

    std::vector<double> sums;
    if (outcome.gain == 0)
    {
      sums.resize(transform.parameterCount);
    }
    else if (isSpline)
    {
      sums = DeriveSpline(job, m_Samples, moving.gradients, map);
    }
    else if (!isField)
    {
      sums = DeriveLinear(job, m_Samples, moving.gradients, transform);
    }
    else if (m_Settings.kind == MetricSettings::Kind::Correlation)
    {
      sums = this->DeriveAsTranslation(job, moving.gradients);
      sums.resize(transform.parameterCount);
    }
    else
    {
      const Volume field = DeriveField(job, m_Samples, moving.gradients);
      WriteFromFloat(job, field, { field.With(m_Settings.precision), false, [derivative] { return derivative; } });
      return outcome;
    }
    (m_Settings.precision == ScalarType::Float32 ? WriteDerivative<float>
                                                 : WriteDerivative<double>)(sums, outcome.gain, derivative);
    return outcome;
  }

  JointDensity
  GetJointDensity() const override
  {
    return m_Similarity->GetJointDensity();
  }

private:
  /** They are kept for as long as the transform is linear and stays the same. */
  Volume
  FindFixedValues(Job & job, const TransformTree & transform)
  {
    const bool isLinear = transform.kind == TransformTree::Kind::Linear;
    if (!isLinear || !m_FixedMap || !AreEqual(*m_FixedMap, transform.affine))
    {
      m_FixedValues = m_Similarity->ReadFixed(job, { m_Fixed, SampleMap(job, m_Samples, transform) }, false).values;
      m_FixedMap = isLinear ? std::optional(transform.affine) : std::nullopt;
    }
    return m_FixedValues;
  }

  /** They are kept for as long as only the spline's coefficients change. */
  Volume
  FindNodePositions(Job & job, const SampleMap & map)
  {
    const auto & [spline, entry] = map.chain.GetChain().steps.front();
    const Affine toNodes = spline->grid.pointToIndex.After(entry.affine);
    if (!m_NodePositions.buffer || !AreEqual(toNodes, m_ToNodes) || spline->grid.region != m_Nodes ||
        spline->kind != m_SplineKind)
    {
      m_NodePositions = PlaceAmongNodes(job, m_Samples, map);
      m_ToNodes = toNodes;
      m_Nodes = spline->grid.region;
      m_SplineKind = spline->kind;
    }
    return m_NodePositions;
  }

  /** ITK's correlation knows no local support, and gives the first voxel the forces of all. */
  std::vector<double>
  DeriveAsTranslation(Job & job, const Volume & forces) const
  {
    const unsigned int  dimension = forces.dimension;
    std::vector<double> identity(std::size_t{ dimension } * dimension);
    for (std::size_t axis = 0; axis < dimension; ++axis)
    {
      identity[axis * (dimension + 1)] = 1;
    }
    return DeriveLinear(
      job, m_Samples, forces, { {}, dimension, [&identity](const Coordinates &) { return identity; } });
  }

  MetricSettings              m_Settings;
  SampledImage                m_Fixed;
  SampledImage                m_Moving;
  std::unique_ptr<Similarity> m_Similarity;
  const Samples &             m_Samples;

  Volume                m_FixedValues;
  std::optional<Affine> m_FixedMap;

  Volume            m_NodePositions;
  Affine            m_ToNodes;
  Region            m_Nodes;
  Deformation::Kind m_SplineKind{};
};
} // namespace

Metric::~Metric() = default;

std::unique_ptr<Metric>
Metric::Create(Job & job, const Space & domain, const MetricInputs & inputs, const TransformTree & fixedTransform)
{
  return std::make_unique<DeviceMetric>(job, domain, inputs, fixedTransform);
}
} // namespace itk::ocl::v4
