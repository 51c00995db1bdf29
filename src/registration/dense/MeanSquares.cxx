// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "KernelSources.h"
#include "registration/dense/Metrics.h"

namespace itk::ocl::dense
{
namespace
{
class MeanSquares : public Metric
{
public:
  MeanSquares(const ImagePair & images, const Region & largest)
    : Metric(images, largest)
    , m_AddForce(images.bench.MakeKernel({ kernels::Forces, kernels::SquaresForce }, "AddSquaresForce"))
  {}

private:
  void
  AddForces(const ChannelPair & channels, cl_int adds) override
  {
    constexpr float scale = 20;
    const Level &   fixed = *m_Inputs.fixed;
    Launch(m_AddForce,
           fixed.GetSize(),
           fixed.channels[channels.fixed],
           m_Warped,
           m_Weights,
           scale * channels.weight,
           adds,
           m_Inputs.forces,
           ToInt4(fixed.GetSize()));
  }

  Kernel m_AddForce;
};
} // namespace

std::unique_ptr<Metric>
MakeMeanSquares(const ImagePair & images, const Region & largest)
{
  return std::make_unique<MeanSquares>(images, largest);
}
} // namespace itk::ocl::dense
