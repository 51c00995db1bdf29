// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/v4/SyNMetric.h"

#include "registration/v4/Derivatives.h"

namespace itk::ocl::v4
{
SyNMetric::SyNMetric(Job & job, const SyNLevel & level, const MetricInputs & inputs)
  : m_Job(job)
  , m_Voxels(job, level.domain)
  , m_Identity(job, m_Voxels)
  , m_ResamplesImages(level.resamplesImages)
  , m_NeedsOverlap(inputs.settings.kind == MetricSettings::Kind::Mattes)
  , m_Images{ SampledImage(job, inputs.fixed), SampledImage(job, inputs.moving) }
  , m_Similarity(Similarity::Create(job, inputs.settings, level.domain, inputs.points))
{}

void
SyNMetric::MoveImages(const Maps & maps)
{
  m_Maps = maps;
  for (std::size_t side = 0; m_ResamplesImages && side < 2; ++side)
  {
    const SampledImage & image = m_Images.at(side);
    m_ResampledImages.at(side) = {};
    m_ResampledImages.at(side) = image.Read(m_Job, m_Voxels, *maps.at(side), { false, false, 0 }).values;
    if (image.GetMask().pixels.buffer)
    {
      m_ResampledMasks.at(side) = image.ResampleMask(m_Job, m_Voxels, *maps.at(side));
    }
  }
}

SyNMetric::Result
SyNMetric::Evaluate(std::size_t side)
{
  const std::size_t other = 1 - side;
  if (!m_ResamplesImages)
  {
    return this->Compare({ m_Images.at(side), *m_Maps.at(side) }, { m_Images.at(other), *m_Maps.at(other) });
  }
  const auto inRole = [this](std::size_t role, std::size_t image) {
    // ITK does not clear a role's mask when an image has none. One mask alone thus comes to serve both roles.
    if (m_ResampledMasks.at(image).buffer)
    {
      m_MasksOfRoles.at(role) = m_ResampledMasks.at(image);
    }
    const Space & domain = m_Voxels.GetDomain();
    return SampledImage(domain, m_ResampledImages.at(image), { domain.grid, m_MasksOfRoles.at(role), {} });
  };
  return this->Compare({ inRole(0, side), m_Identity }, { inRole(1, other), m_Identity });
}

SyNMetric::Result
SyNMetric::Compare(const PlacedImage & fixed, const PlacedImage & moving)
{
  m_Similarity->Prepare(m_Job, fixed, moving.image, nullptr);
  const Reading     ofFixed = m_Similarity->ReadFixed(m_Job, fixed, true);
  const Reading     ofMoving = m_Similarity->ReadMoving(m_Job, moving, moving.map.GetGradientMap());
  const Volume &    forces = ofFixed.gradients.buffer ? ofFixed.gradients : ofMoving.gradients;
  const MetricValue value = m_Similarity->Compare(m_Job, { ofFixed.values, ofMoving.values, forces, true });
  if (value.validCount == 0 && m_NeedsOverlap)
  {
    m_Job.Fail("All samples map outside moving image buffer, or outside a mask. Start from a transform under which "
               "the images overlap, such as the translation between their centres.");
  }
  return { value, DeriveField(m_Job, m_Similarity->GetSamples(), forces) };
}
} // namespace itk::ocl::v4
