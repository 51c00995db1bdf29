// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_run_UsedInputs_h
#define OclImaging_elastix_run_UsedInputs_h

#include "registration/Options.h"

#include <set>

namespace itk::ocl::elx
{
/** Which of a registration's points, images and masks the metrics of its stages read. */
class UsedInputs
{
public:
  void
  Add(const reg::StageOptions & stage, bool hasLandmarks);

  /** Adds a line for each input that none reads, with elastix's flag for it. */
  void
  WarnOfTheRest(const reg::Inputs & inputs, std::vector<std::string> & warnings) const;

private:
  /** The numbers of the metrics that compare images, and of those that sample the fixed image for any purpose. */
  std::set<std::size_t> m_Comparing;
  std::set<std::size_t> m_Sampling;
  bool                  m_ReadsPoints{};
};
} // namespace itk::ocl::elx

#endif
