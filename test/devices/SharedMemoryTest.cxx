// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Operations.h"
#include "support/Settings.h"
#include "support/Simulation.h"

#include "detail/itkOclGatherOps.h"

#include <algorithm>
#include <numeric>

namespace test
{
namespace
{
using itk::OclRuntime;

/** Copies so many floats on the device, from so far into a page, and returns the transfers that this took. */
std::uint64_t
CountTransfers(std::int64_t skipped, std::int64_t count)
{
  alignas(4096) static float from[2048];
  alignas(4096) static float to[2048];
  std::iota(std::begin(from), std::end(from), 1);
  std::fill(std::begin(to), std::end(to), 0);

  const ocl::Layout layout{ ocl::ScalarType::Float32, 1, 1, { {}, { count, 1, 1, 1 } } };
  ocl::Job          job("test");
  ocl::Gather(job, job.ReadHost(layout, from + skipped), job.OverwriteHost(layout, to + skipped));
  job.Finish();
  EXPECT_TRUE(std::equal(from + skipped, from + skipped + count, to + skipped));
  EXPECT_EQ(std::count(std::begin(to), std::end(to), 0), std::size(to) - count);
  return job.GetStatistics().Uploads + job.GetStatistics().Downloads;
}

TEST(SharedMemory, AGpuSharesWholeLinesFromAPage)
{
  CONTINUE_UNDER("intel-uhd");
  OclRuntime::SetForceSeparateMemory(false);
  EXPECT_EQ(CountTransfers(0, 1040), 0);
  EXPECT_EQ(CountTransfers(1024, 16), 0);
  EXPECT_EQ(CountTransfers(4, 1040), 2);
  EXPECT_EQ(CountTransfers(0, 1041), 2);
  OclRuntime::SetForceSeparateMemory(true);
  EXPECT_EQ(CountTransfers(0, 1040), 2);
}

TEST(SharedMemory, ACpuSharesAnyBuffer)
{
  OclRuntime::SetForceSeparateMemory(false);
  const itk::OclDeviceInfo device = OclRuntime::GetDevice();
  EXPECT_EQ(CountTransfers(3, 1041), device.IsCpu && device.SharesHostMemory ? 0 : 2);
}

TEST(SharedMemory, AResidentImageOwnsItsPixels)
{
  CONTINUE_UNDER("intel-uhd");
  OclRuntime::SetForceSeparateMemory(false);
  alignas(4096) static float pixels[16 * 8 * 8];
  std::iota(std::begin(pixels), std::end(pixels), 1);
  const auto input = FloatVolume::New();
  input->SetRegions(itk::Size<3>{ 16, 8, 8 });
  input->GetPixelContainer()->SetImportPointer(pixels, std::size(pixels));
  const Snapshot expected(*input);

  const auto cast = FindOperation("Cast").ours(input);
  cast->GetOutput()->UpdateOnDevice();
  EXPECT_TRUE(cast->GetOutput()->IsOnDevice());
  EXPECT_EQ(OclRuntime::GetStatistics().Uploads, 0);
  std::fill(std::begin(pixels), std::end(pixels), 0);
  EXPECT_TRUE(Matches(Snapshot(*cast->GetOutput()), expected));
}
} // namespace
} // namespace test
