// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/ProgramCache.h"

#include "runtime/Counters.h"
#include "runtime/Device.h"
#include "runtime/DiskCache.h"
#include "runtime/Errors.h"

namespace itk::ocl
{
cl::Program
ProgramCache::Get(const Job & job, const std::string & source, const std::string & options)
{
  const std::lock_guard                lock(m_Mutex);
  std::map<std::string, cl::Program> & bySource = m_Programs[options];
  if (const auto found = bySource.find(source); found != bySource.end())
  {
    return found->second;
  }

  const OclDeviceInfo & info = m_Device.info;
  const DiskCacheEntry  entry(OclRuntime::GetCacheDirectory(),
                             info.Platform + '\n' + info.Name + '\n' + info.DriverVersion + '\n' + options + '\n' +
                               source);
  cl::Program           program = this->Load(entry.Read(), options);
  if (program.get())
  {
    Counters::Add(&OclStatistics::ProgramsLoaded);
  }
  else
  {
    program = this->Compile(job, source, options);
    Counters::Add(&OclStatistics::ProgramsCompiled);
    if (entry.IsEnabled())
    {
      if (const auto binaries = program.getInfo<CL_PROGRAM_BINARIES>(); binaries.size() == 1)
      {
        entry.Write({ binaries.front().begin(), binaries.front().end() });
      }
    }
  }
  bySource.emplace(source, program);
  return program;
}

cl::Program
ProgramCache::Compile(const Job & job, const std::string & source, const std::string & options)
{
  // One failure may pass. After two, each update would only wait for the compiler before it falls back.
  Failure & failure = m_Failures[options + source];
  if (failure.count >= 2)
  {
    job.Refuse(failure.message);
  }
  cl_int      status = CL_SUCCESS;
  cl::Program program(m_Device.context, source, false, &status);
  job.Check(status, "creating a program");
  // Some compilers print their warnings on the program's stderr.
  status = program.build({ m_Device.handle }, (options + "-w").c_str());
  if (status != CL_SUCCESS)
  {
    failure = { failure.count + 1,
                "building a program failed: " + ExplainStatus(status) + "\nOptions: " + options + '\n' +
                  program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(m_Device.handle) };
    job.Refuse(failure.message);
  }
  m_Failures.erase(options + source);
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
