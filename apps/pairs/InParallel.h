// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_InParallel_h
#define OclImaging_apps_pairs_InParallel_h

#include "io/Warnings.h"

#include <algorithm>
#include <future>
#include <vector>

namespace itk::ocl::apps
{
/** Work on another thread, whose warnings reach the log of the thread that waits for it. The destructor waits too. */
template <typename TResult>
class InParallel
{
public:
  template <typename TWork>
  explicit InParallel(TWork work)
    : m_Result(std::async(std::launch::async, [work, warnings = m_Warnings] {
      const io::WarningScope scope([&](const std::string & warning) { warnings->push_back(warning); });
      return work();
    }))
  {}

  decltype(auto)
  Get() const
  {
    m_Result.wait();
    std::for_each(m_Warnings->begin(), m_Warnings->end(), io::Warn);
    m_Warnings->clear();
    return m_Result.get();
  }

private:
  std::shared_ptr<std::vector<std::string>> m_Warnings{ std::make_shared<std::vector<std::string>>() };
  std::shared_future<TResult>               m_Result;
};
} // namespace itk::ocl::apps

#endif
