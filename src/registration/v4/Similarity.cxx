// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/v4/Similarity.h"

#include "registration/v4/Similarities.h"

namespace itk::ocl::v4
{
double
EpsilonOf(ScalarType precision)
{
  return precision == ScalarType::Float32 ? FLT_EPSILON : DBL_EPSILON;
}

std::unique_ptr<Similarity>
Similarity::Create(Job &                            job,
                   const MetricSettings &           settings,
                   const Space &                    domain,
                   const std::optional<PointList> & points)
{
  constexpr std::array makers{ MakeMeanSquares, MakeCorrelation, MakeNeighborhoodCorrelation, MakeMattes, MakeDemons };
  return makers.at(static_cast<std::size_t>(settings.kind))(job, settings, Samples(job, domain, points));
}

Reading
Similarity::ReadFixed(Job & job, const PlacedImage & fixed, bool wantsForces) const
{
  ReadOptions options{ m_Settings.picksNearest[0] };
  if (wantsForces && m_Settings.usesFixedGradient)
  {
    options.gradientMap = Affine::Identity();
    options.gradientFilter = m_Settings.gradientFilter;
  }
  return fixed.image.Read(job, m_Samples, fixed.map, options);
}

Reading
Similarity::ReadMoving(Job & job, const PlacedImage & moving, const std::optional<Affine> & gradientMap) const
{
  ReadOptions options{ m_Settings.picksNearest[1] };
  if (gradientMap && !m_Settings.usesFixedGradient)
  {
    // ITK's Demons metric leaves out the transform's Jacobian.
    options.gradientMap = m_Settings.kind == MetricSettings::Kind::Demons ? Affine::Identity() : *gradientMap;
    options.gradientFilter = m_Settings.gradientFilter;
  }
  return moving.image.Read(job, m_Samples, moving.map, options);
}

Similarity::Outcome
Similarity::Compare(Job & job, const SampleValues & values)
{
  const Outcome outcome = this->CompareValues(job, values);
  const double  largest = m_Settings.precision == ScalarType::Float32 ? FLT_MAX : DBL_MAX;
  return outcome.validCount > 0 ? outcome : Outcome{ { largest, 0 }, 0 };
}

double
Similarity::GetEpsilon() const
{
  return EpsilonOf(m_Settings.precision);
}
} // namespace itk::ocl::v4
