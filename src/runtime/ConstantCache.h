// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_ConstantCache_h
#define OclImaging_runtime_ConstantCache_h

#include "runtime/MemoryPool.h"

#include <unordered_map>

namespace itk::ocl
{
/** Small read-only buffers, found by their content. The same weights come again and again, and sending them takes as
 * long as filtering a million pixels. Like the programs, they are not counted against the budget. */
class ConstantCache
{
public:
  static constexpr std::size_t LargestBytes = 512;

  std::shared_ptr<Buffer>
  Get(const Job & job, std::string content);

  void
  Clear();

private:
  std::mutex                                               m_Mutex;
  std::unordered_map<std::string, std::shared_ptr<Buffer>> m_Buffers;
};
} // namespace itk::ocl

#endif
