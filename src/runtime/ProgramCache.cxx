// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/ProgramCache.h"

#include "runtime/Counters.h"
#include "runtime/Device.h"
#include "runtime/DiskCache.h"
#include "runtime/Errors.h"

namespace itk::ocl
{
ProgramCache::Entry &
ProgramCache::FindEntry(const std::string & source, const std::string & options)
{
  const std::lock_guard lock(m_Mutex);
  return m_Entries[options][source];
}

cl::Program
ProgramCache::Get(const Job & job, const std::string & source, const std::string & options)
{
  Entry &               entry = this->FindEntry(source, options);
  const std::lock_guard lock(entry.mutex);
  if (entry.program.get())
  {
    return entry.program;
  }

  const OclDeviceInfo & info = m_Device.info;
  const DiskCacheEntry  file(OclRuntime::GetCacheDirectory(),
                            info.Platform + '\n' + info.Name + '\n' + info.DriverVersion + '\n' + options + '\n' +
                              source);
  cl::Program           program = this->Load(file.Read(), options);
  if (program.get())
  {
    Counters::Add(&OclStatistics::ProgramsLoaded);
  }
  else
  {
    program = this->Compile(job, source, options, entry);
    Counters::Add(&OclStatistics::ProgramsCompiled);
    if (file.IsEnabled())
    {
      if (const auto binaries = program.getInfo<CL_PROGRAM_BINARIES>(); binaries.size() == 1)
      {
        file.Write({ binaries.front().begin(), binaries.front().end() });
      }
    }
  }
  entry.program = program;
  return program;
}

cl::Program
ProgramCache::Compile(const Job & job, const std::string & source, const std::string & options, Entry & entry) const
{
  // One failure may pass. After two, each update would only wait for the compiler before it falls back.
  if (entry.failureCount >= 2)
  {
    job.Refuse(entry.failure);
  }
  cl_int      status = CL_SUCCESS;
  cl::Program program(m_Device.context, source, false, &status);
  job.Check(status, "creating a program");
  // Some compilers print their warnings on the program's stderr.
  status = program.build({ m_Device.handle }, (options + "-w").c_str());
  if (status != CL_SUCCESS)
  {
    ++entry.failureCount;
    entry.failure = "building a program failed: " + ExplainStatus(status) + "\nOptions: " + options + '\n' +
                    program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(m_Device.handle);
    job.Refuse(entry.failure);
  }
  return program;
}

cl::Program
ProgramCache::Load(const std::string & binary, const std::string & options) const
{
  if (binary.empty())
  {
    return {};
  }
  cl_int                      status = CL_SUCCESS;
  const cl::Program::Binaries binaries(1, std::vector<unsigned char>(binary.begin(), binary.end()));
  cl::Program                 program(m_Device.context, { m_Device.handle }, binaries, nullptr, &status);
  if (status != CL_SUCCESS || program.build({ m_Device.handle }, options.c_str()) != CL_SUCCESS)
  {
    return {};
  }
  return program;
}
} // namespace itk::ocl
