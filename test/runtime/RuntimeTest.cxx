// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Settings.h"

#include "itkOclKernel.h"

#include <filesystem>
#include <fstream>
#include <numeric>

namespace test
{
namespace
{
using itk::OclRuntime;
namespace ocl = itk::ocl;

ocl::Layout
BytesOf(std::int64_t count)
{
  return { ocl::ScalarType::UInt8, 1, 1, { {}, { count, 1, 1, 1 } } };
}

/** Runs the check in a new process with one more variable, because settings and platforms are read once. */
void
ExpectInNewProcess(const char *                         variable,
                   const std::string &                  value,
                   const std::function<std::string()> & report,
                   const std::string &                  pattern)
{
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const char * const old = std::getenv(variable);
  const std::string  previous = old ? old : "";
  setenv(variable, value.c_str(), 1);
  EXPECT_EXIT(
    {
      std::cerr << report();
      std::exit(0);
    },
    testing::ExitedWithCode(0),
    pattern);
  old ? setenv(variable, previous.c_str(), 1) : unsetenv(variable);
}

TEST(Runtime, ChoosesAGpuIfThereIsOne)
{
  OclRuntime::SetDeviceSelector("");
  const auto devices = OclRuntime::GetDevices();
  EXPECT_EQ(OclRuntime::GetDevice().IsGpu,
            std::any_of(devices.begin(), devices.end(), [](const auto & device) { return device.IsGpu; }));
}

TEST(Runtime, SelectsByIndexKindAndName)
{
  for (const itk::OclDeviceInfo & device : OclRuntime::GetDevices())
  {
    OclRuntime::SetDeviceSelector(std::to_string(device.Index));
    EXPECT_EQ(OclRuntime::GetDevice().Index, device.Index);
    OclRuntime::SetDeviceSelector(device.Name.substr(1));
    EXPECT_EQ(OclRuntime::GetDevice().Name, device.Name);
    OclRuntime::SetDeviceSelector(device.IsGpu ? " GPU" : "cpu");
    EXPECT_EQ(OclRuntime::GetDevice().IsGpu, device.IsGpu);
  }
  OclRuntime::SetDeviceSelector("99");
  EXPECT_TRUE(Mentions(ErrorOf([] { OclRuntime::GetDevice(); }), { "\"99\"", OclRuntime::GetDevices().front().Name }));
}

TEST(Runtime, ReadsSizesFromTheEnvironment)
{
  ExpectInNewProcess(
    "ITK_OCL_MEMORY_LIMIT", "1.5G", [] { return std::to_string(OclRuntime::GetMemoryLimit()); }, "^1610612736$");
}

TEST(Runtime, ProgramsComeFromMemoryThenDisk)
{
  const std::string folder = testing::TempDir() + "OclImagingProgramCache";
  const auto        build = [&folder] {
    OclRuntime::SetCacheDirectory(folder);
    OclRuntime::ResetStatistics();
    ocl::Job job("test");
    for (int repeat = 0; repeat < 2; ++repeat)
    {
      const ocl::Kernel kernel(job, "kernel void Cached(global int * value) { *value = 1; }", "Cached");
    }
    const auto counts = OclRuntime::GetStatistics();
    return std::to_string(counts.ProgramsCompiled) + " compiled, " + std::to_string(counts.ProgramsLoaded) + " loaded";
  };
  const auto buildAfresh = [&] {
    std::filesystem::remove_all(folder);
    return build();
  };
  const auto buildAfterDamage = [&] {
    for (const auto & entry : std::filesystem::directory_iterator(folder))
    {
      std::filesystem::resize_file(entry, entry.file_size() / 2);
    }
    return build();
  };
  ExpectInNewProcess("ITK_OCL_LOG", "0", buildAfresh, "1 compiled, 0 loaded");
  ExpectInNewProcess("ITK_OCL_LOG", "0", build, "0 compiled, 1 loaded");
  ExpectInNewProcess("ITK_OCL_LOG", "0", buildAfterDamage, "1 compiled, 0 loaded");
  std::filesystem::remove_all(folder);
}

TEST(Runtime, PoolReusesBuffersWithinItsBudget)
{
  constexpr std::int64_t mebibyte = 1 << 20;
  OclRuntime::SetMemoryLimit(3 * mebibyte);
  const ocl::Job job("test");
  job.Allocate(BytesOf(mebibyte));
  const ocl::Volume first = job.Allocate(BytesOf(mebibyte));
  EXPECT_EQ(OclRuntime::GetStatistics().PeakBytes, mebibyte);

  job.Allocate(BytesOf(mebibyte));
  const ocl::Volume second = job.Allocate(BytesOf(2 * mebibyte));
  EXPECT_EQ(OclRuntime::GetStatistics().PeakBytes, 3 * mebibyte);
  EXPECT_TRUE(Mentions(ErrorOf([&] { job.Allocate(BytesOf(mebibyte)); }),
                       { "test on ", "1 MiB", "3 MiB", "ITK_OCL_MEMORY_LIMIT" }));
}

TEST(Runtime, StagedTransfersKeepEveryByte)
{
  OclRuntime::SetForceSeparateMemory(true);
  for (const std::int64_t size : { 1, 4 << 20, (37 << 20) + 5 })
  {
    std::vector<std::uint8_t> sent(size + 3);
    std::generate(sent.begin(), sent.end(), std::minstd_rand(1));
    std::vector<std::uint8_t> received(size);
    ocl::Job                  job("test");
    job.Download(job.ReadHost(BytesOf(size), &sent[3]), received.data());
    EXPECT_TRUE(std::equal(received.begin(), received.end(), &sent[3]));
    EXPECT_EQ(job.GetStatistics().BytesUploaded, size);
    EXPECT_EQ(job.GetStatistics().BytesDownloaded, size);
  }
}
} // namespace
} // namespace test
