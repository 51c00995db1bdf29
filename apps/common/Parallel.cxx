// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/Parallel.h"

#include "itkPlatformMultiThreader.h"

#include <algorithm>

namespace itk::ocl::apps
{
void
SplitAmongThreads(std::size_t count, const std::function<void(std::size_t, std::size_t)> & work)
{
  constexpr std::size_t partLength = 1 << 20;
  const std::size_t     parts = (count + partLength - 1) / partLength;
  if (parts <= 1)
  {
    work(0, count);
    return;
  }
  // Not ITK's pool, which every later fork would have to stop and start.
  const auto threader = PlatformMultiThreader::New();
  threader->SetNumberOfWorkUnits(std::min<std::size_t>(parts, threader->GetNumberOfWorkUnits()));
  threader->ParallelizeArray(
    0, parts, [&](SizeValueType part) { work(part * partLength, std::min((part + 1) * partLength, count)); }, nullptr);
}
} // namespace itk::ocl::apps
