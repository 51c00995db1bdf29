// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/NewProcess.h"
#include "support/Operations.h"
#include "support/Settings.h"

#include "detail/itkOclDeviceScope.h"
#include "itkOclKernel.h"

#include <filesystem>
#include <fstream>
#include <future>
#include <numeric>

namespace test
{
namespace
{
using itk::OclRuntime;

ocl::Layout
BytesOf(std::int64_t count)
{
  return { ocl::ScalarType::UInt8, 1, 1, { {}, { count, 1, 1, 1 } } };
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
    [] { return std::to_string(OclRuntime::GetMemoryLimit()); }, "1610612736$", { { "ITK_OCL_MEMORY_LIMIT", "1.5G" } });
}

TEST(Runtime, MalformedVariablesAreNamed)
{
  for (const std::string name : { "ITK_OCL_MEMORY_LIMIT", "ITK_OCL_LOG", "ITK_OCL_SEPARATE_MEMORY" })
  {
    const auto [status, output] = RunOwnTest("Runtime.ChoosesAGpuIfThereIsOne", name + "=plenty");
    EXPECT_NE(status, 0);
    EXPECT_TRUE(Mentions(output, { name, "plenty" }));
  }
}

TEST(Runtime, ProcessesShareOneCacheFolder)
{
  const std::string folder = testing::TempDir() + "OclImagingSharedCache";
  std::filesystem::remove_all(folder);
  const auto run = [&folder] { return RunOwnTest("Execution.LogsOneLine", "ITK_OCL_CACHE_DIR='" + folder + "'"); };
  std::array processes{ std::async(std::launch::async, run),
                        std::async(std::launch::async, run),
                        std::async(std::launch::async, run) };
  for (auto & process : processes)
  {
    const auto [status, output] = process.get();
    EXPECT_EQ(status, 0) << output;
  }
  EXPECT_EQ(run().first, 0);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 1);
  std::filesystem::remove_all(folder);
}

TEST(Runtime, NoPlatformGivesOneWarningOrAnError)
{
  const auto report = [] {
    const auto  input = MakeVolume({ 5, 5, 5 });
    std::string text = ErrorOf([&] { FindOperation("Smoothing").ours(input)->Update(); });
    OclRuntime::SetFallback(itk::OclFallback::Warn);
    const auto warnings = WarningsOf([&] {
      FindOperation("Smoothing").ours(input)->Update();
      FindOperation("Smoothing").ours(input)->Update();
    });
    return text + " Warnings: " + std::to_string(warnings.size());
  };
  ExpectInNewProcess(
    report,
    "No OpenCL platform.*Install.*forbidden.* Warnings: 1",
    { { "OCL_ICD_VENDORS", testing::TempDir() + "OclImagingNoVendors/" }, { "OCL_ICD_FILENAMES", "" } });
}

TEST(Runtime, TwoDevicesOfOneName)
{
  const auto report = [] {
    OclRuntime::SetForceSeparateMemory(true);
    const auto     image = MakeVolume({ 9, 8, 7 });
    const Snapshot pixels(*image);
    std::string    text;
    for (const itk::OclDeviceInfo & device : OclRuntime::GetDevices())
    {
      if (device.Platform == "Portable Computing Language")
      {
        // Pixels on one device reach the other by way of the host.
        OclRuntime::SetDeviceSelector(std::to_string(device.Index));
        OclRuntime::ResetStatistics();
        const bool isRight = AllMatch(ResultsOf(FindOperation("Cast").ours(image)), { pixels }, 0);
        text += std::string(isRight && OclRuntime::GetDevice().Index == device.Index ? "right" : "wrong") + " with " +
                std::to_string(OclRuntime::GetStatistics().Uploads) + " upload. ";
        image->MoveToDevice();
      }
    }
    return text;
  };
  const auto devices = OclRuntime::GetDevices();
  if (std::none_of(devices.begin(), devices.end(), [](const auto & device) {
        return device.Platform == "Portable Computing Language";
      }))
  {
    GTEST_SKIP() << "PoCL is not installed.";
  }
  ExpectInNewProcess(report, "right with 1 upload. right with 1 upload", { { "POCL_DEVICES", "pthread pthread" } });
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
  ExpectInNewProcess(buildAfresh, "1 compiled, 0 loaded");
  ExpectInNewProcess(build, "0 compiled, 1 loaded");
  ExpectInNewProcess(buildAfterDamage, "1 compiled, 0 loaded");

  // A file in the folder's place stops even the superuser from writing.
  const auto buildWithNoPlace = [&] {
    std::filesystem::remove_all(folder);
    std::ofstream(folder) << "in the way";
    return build();
  };
  ExpectInNewProcess(buildWithNoPlace, "1 compiled, 0 loaded");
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

TEST(Runtime, LanesShareProgramsAndSplitTheBudget)
{
  constexpr std::int64_t mebibyte = 1 << 20;
  OclRuntime::SetForceSeparateMemory(true);
  OclRuntime::SetMemoryLimit(4 * mebibyte);
  const auto        input = MakeVolume({ 33, 31, 29 });
  const Operation & smoothing = FindOperation("Smoothing");
  const auto        resident = smoothing.ours(input);
  resident->GetOutput()->UpdateOnDevice();
  const Snapshot expected = ResultsOf(smoothing.ours(resident->GetOutput())).front();

  OclRuntime::ResetStatistics();
  const ocl::LaneScope lane(1, 2);
  EXPECT_TRUE(Matches(ResultsOf(smoothing.ours(resident->GetOutput())).front(), expected));
  EXPECT_EQ(OclRuntime::GetStatistics().ProgramsCompiled + OclRuntime::GetStatistics().ProgramsLoaded, 0);
  const ocl::Job job("test");
  EXPECT_EQ(ErrorOf([&] { job.Allocate(BytesOf(2 * mebibyte)); }), "");
  EXPECT_TRUE(Mentions(ErrorOf([&] { job.Allocate(BytesOf(3 * mebibyte)); }), { "3 MiB", "2 MiB" }));
  EXPECT_TRUE(Mentions(ErrorOf([] { const ocl::LaneScope beyond(2, 2); }), { "no lane 2 of 2" }));
}

TEST(Runtime, ConstantsAreSentOnceAndKeepTheirValues)
{
  ocl::Job   job("test");
  const auto send = [&job](std::int32_t value) { return job.SendConstants(&value, ocl::ScalarType::Int32, 1); };
  std::vector<ocl::Volume> sent;
  for (std::int32_t value = 0; value < 200; ++value)
  {
    sent.push_back(send(value));
    EXPECT_EQ(send(value).buffer, sent.back().buffer);
  }
  for (std::int32_t value = 0; value < 200; ++value)
  {
    std::int32_t found = -1;
    job.ReceiveParameters(sent[value], &found);
    EXPECT_EQ(found, value);
  }
}

TEST(Runtime, StagedTransfersKeepEveryByte)
{
  OclRuntime::SetForceSeparateMemory(true);
  for (const std::int64_t size : { 1, 4 << 20, (61 << 20) + 5 })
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
