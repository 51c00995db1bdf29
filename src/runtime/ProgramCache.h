// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_ProgramCache_h
#define OclImaging_runtime_ProgramCache_h

#include "itkOclJob.h"
#include "detail/itkOclOpenCL.h"

#include <map>
#include <mutex>
#include <unordered_map>

namespace itk::ocl
{
/** A device's built programs, kept in memory and on disk. */
class ProgramCache
{
public:
  explicit ProgramCache(Device & device)
    : m_Device(device)
  {}

  /** Throws OclUnsupportedError, with the compiler's log, when the source does not build. */
  cl::Program
  Get(const Job & job, const std::string & source, const std::string & options);

private:
  /** Each has its own lock, so that different programs compile side by side. */
  struct Entry
  {
    std::mutex  mutex;
    cl::Program program;
    int         failureCount{};
    std::string failure;
  };

  Entry &
  FindEntry(const std::string & source, const std::string & options);

  cl::Program
  Compile(const Job & job, const std::string & source, const std::string & options, Entry & entry) const;

  /** A null program when the driver rejects the binary. */
  cl::Program
  Load(const std::string & binary, const std::string & options) const;

  Device &   m_Device;
  std::mutex m_Mutex;
  /** By options and then by source, which is too long to hash for each launch. */
  std::unordered_map<std::string, std::map<std::string, Entry>> m_Entries;
};
} // namespace itk::ocl

#endif
