// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "RunningProgram.h"

#include "io/HostMemory.h"

namespace itk::ocl::apps_test
{
namespace
{
using AvailableMemory = ProgramTest;

void
SaveKernelFile(const std::filesystem::path & file, const std::string & text)
{
  std::filesystem::create_directories(file.parent_path());
  Save(file, text);
}

TEST_F(AvailableMemory, IsTheLeastOfTheHostAndEachControlGroup)
{
  SaveKernelFile("proc/meminfo", "MemTotal: 9000 kB\nMemFree: 100 kB\nMemAvailable: 8000 kB\n");
  EXPECT_EQ(io::FindAvailableMemory("."), 8000 * 1024);

  SaveKernelFile("proc/self/cgroup", "0::/jobs/one\n");
  SaveKernelFile("sys/fs/cgroup/jobs/one/memory.max", "max\n");
  EXPECT_EQ(io::FindAvailableMemory("."), 8000 * 1024);

  SaveKernelFile("sys/fs/cgroup/jobs/memory.max", "5000\n");
  SaveKernelFile("sys/fs/cgroup/jobs/memory.current", "3000\n");
  SaveKernelFile("sys/fs/cgroup/jobs/memory.stat", "anon 2300\ninactive_file 500\nactive_file 200\n");
  EXPECT_EQ(io::FindAvailableMemory("."), 2700);

  // A container under version 1 sees its own group at the top.
  SaveKernelFile("proc/self/cgroup", "5:cpu,cpuacct:/\n4:memory:/docker/abc\n0::/\n");
  SaveKernelFile("sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n");
  SaveKernelFile("sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n");
  SaveKernelFile("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 300\n");
  EXPECT_EQ(io::FindAvailableMemory("."), 3300);
}

TEST_F(AvailableMemory, TheTightestBoundIsNamed)
{
  SaveKernelFile("proc/meminfo", "MemAvailable: 8192 kB\n");
  EXPECT_TRUE(Mentions(io::DescribeMemoryBound("."), { "the host has 8 MiB available" }));
  SaveKernelFile("proc/self/cgroup", "0::/\n");
  SaveKernelFile("sys/fs/cgroup/memory.max", "4096\n");
  EXPECT_TRUE(Mentions(io::DescribeMemoryBound("."), { "4 KiB more", "control group" }));
}

TEST_F(AvailableMemory, AShortageNamesTheFileAndTheLimit)
{
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "AddressSanitizer cannot start under ulimit -v";
#endif
  WriteSparseImage("in.mha", 1024, 1024, 128);
  ExpectRefusal("pyramid in.mha out --levels 2",
                "cannot make the pyramid of 'in.mha': there is not enough host memory",
                1,
                "ulimit -v 1048576;");
  WriteSparseImage("in.mha", 1024, 1024, 256);
  const Outcome outcome = Itkocl("pyramid in.mha out --levels 2", "ulimit -v 1048576;");
  EXPECT_EQ(outcome.Errors,
            "error: cannot read 'in.mha': there is not enough host memory for 1024x1024x256 pixels of float32 (1 GiB): "
            "the process is limited to 1 GiB of address space (ulimit -v); raise that limit\n");
}

TEST_F(AvailableMemory, TheOptionTakesSizesWithUnits)
{
  EXPECT_EQ(io::ParseByteCount("4096"), 4096);
  EXPECT_EQ(io::ParseByteCount("512M"), 512 << 20);
  EXPECT_EQ(io::ParseByteCount("0.5 GiB"), 512 << 20);
  EXPECT_EQ(io::ParseByteCount("2kb"), 2048);
  for (const std::string size : { "0", "-1G", "1,5G", "much", "4X", "1e30" })
  {
    ExpectRefusal("smooth in.mha out.mha --sigma 1 --host-memory=" + size, "such as 512M", 2);
  }
}
} // namespace
} // namespace itk::ocl::apps_test
