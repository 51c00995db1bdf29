// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/run/UsedInputs.h"

#include <tuple>

namespace itk::ocl::elx
{
void
UsedInputs::Add(const reg::StageOptions & stage, bool hasLandmarks)
{
  m_ReadsPoints = m_ReadsPoints || hasLandmarks;
  using Reads = reg::Metric::Reads;
  const std::vector<reg::TermOptions> & terms = stage.levels.front().terms;
  for (std::size_t number = 0; number < terms.size(); ++number)
  {
    const Reads reads = terms[number].metric.reads;
    m_ReadsPoints = m_ReadsPoints || reads == Reads::Points;
    if (terms[number].metric.TakesSamples())
    {
      m_Sampling.insert(number);
    }
    if (reads == Reads::Images)
    {
      m_Comparing.insert(number);
    }
  }
}

void
UsedInputs::WarnOfTheRest(const reg::Inputs & inputs, std::vector<std::string> & warnings) const
{
  if (!m_ReadsPoints && !(inputs.fixedPoints.empty() && inputs.movingPoints.empty()))
  {
    warnings.push_back(
      std::string("the corresponding points (") +
      (inputs.movingPoints.empty()  ? "-fp"
       : inputs.fixedPoints.empty() ? "-mp"
                                    : "-fp and -mp") +
      ") are ignored, because no stage has CorrespondingPointsEuclideanDistanceMetric or a SplineKernelTransform");
  }
  // The first of each kind also places the transform. Every metric heeds its moving mask.
  for (const auto & [flag, images, readers] : { std::tuple("-f", &inputs.fixed, &m_Comparing),
                                                std::tuple("-m", &inputs.moving, &m_Comparing),
                                                std::tuple("-fMask", &inputs.fixedMasks, &m_Sampling) })
  {
    for (std::size_t number = 1; number < images->size(); ++number)
    {
      if (readers->count(number) == 0)
      {
        warnings.push_back("the pixels of " + reg::NameOf(inputs, (*images)[number]) + " (" + flag +
                           std::to_string(number) + ") are ignored, because metric " + std::to_string(number) +
                           " reads no image in any stage");
      }
    }
  }
}
} // namespace itk::ocl::elx
