// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "KernelSources.h"
#include "registration/dense/Metrics.h"
#include "registration/dense/Smoothing.h"

#include <algorithm>

namespace itk::ocl::dense
{
namespace
{
class Mind : public Metric
{
public:
  Mind(const ImagePair & images, const Region & largest)
    : Metric(images, largest)
    , m_Describe(images.bench.MakeKernel({ kernels::Forces, kernels::MindForce }, "Describe"))
    , m_AddForce(images.bench.MakeKernel({ kernels::Forces, kernels::MindForce }, "AddMindForce"))
    , m_Descriptors(images.channels.size())
  {
    for (auto & [fixed, moving] : m_Descriptors)
    {
      fixed = images.bench.Allocate(largest, 8, ScalarType::UInt8);
      moving = images.bench.Allocate(largest, 8, ScalarType::UInt8);
    }
  }

  void
  StartLevel(const MetricInputs & inputs) override
  {
    Metric::StartLevel(inputs);
    for (std::size_t pair = 0; pair < m_Descriptors.size(); ++pair)
    {
      // A descriptor depends on the orientation, so the moving image is turned first.
      this->WarpReach(m_Images.channels[pair]);
      this->Describe(
        inputs.fixed->channels[m_Images.channels[pair].fixed], inputs.fixed->GetSize(), m_Descriptors[pair].first);
      this->Describe(m_Warped, inputs.reach.size, m_Descriptors[pair].second);
    }
  }

private:
  void
  Describe(const Volume & image, const Extent & size, const Volume & descriptors)
  {
    constexpr float   leastVariance = 1e-4F;
    const Coordinates units = UnitsPerVoxel(*m_Inputs.fixed);
    Extent            distances{};
    std::transform(units.begin(), units.end(), distances.begin(), [](double length) {
      return std::max(std::lround(2 / length), 1L);
    });
    Launch(m_Describe, size, image, descriptors, ToInt4(size), ToInt4(distances), leastVariance);
  }

  void
  AddForces(const ChannelPair & channels, cl_int adds) override
  {
    const Extent & size = m_Inputs.fixed->GetSize();
    const auto & [fixed, moving] = m_Descriptors[&channels - m_Images.channels.data()];
    Launch(m_AddForce,
           size,
           fixed,
           moving,
           m_Inputs.field,
           m_Weights,
           channels.weight,
           adds,
           m_Inputs.forces,
           ToInt4(size),
           ToInt4(m_Inputs.reach.index),
           ToInt4(m_Inputs.reach.size));
  }

  Kernel                                 m_Describe;
  Kernel                                 m_AddForce;
  std::vector<std::pair<Volume, Volume>> m_Descriptors;
};
} // namespace

std::unique_ptr<Metric>
MakeMind(const ImagePair & images, const Region & largest)
{
  return std::make_unique<Mind>(images, largest);
}
} // namespace itk::ocl::dense
