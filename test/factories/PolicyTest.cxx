// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "StockCases.h"
#include "support/Simulation.h"

#include "itkOclFactories.h"
#include "detail/itkOclOverridePolicy.h"

#include "itkResampleImageFilter.h"

#include <chrono>
#include <iomanip>

namespace test
{
namespace
{
using itk::OclFactories;
using itk::OclRuntime;

class Policy : public FactoryTest
{
protected:
  void
  SetUp() override
  {
    FactoryTest::SetUp();
    OclFactories::Register();
  }

  static bool
  RunsOnDevice(const std::string & name, const FloatVolume * input)
  {
    return UsesDevice([&] { StockCaseNamed(name).make(input)->Update(); });
  }

  /** The median, with a new filter and output each time. */
  static double
  Milliseconds(const StockCase & one, const FloatVolume * input, std::uint64_t minimumPixels)
  {
    OclFactories::SetMinimumPixels(minimumPixels);
    std::vector<double> times;
    for (double total = 0; times.size() < 3 ? total < 300 : total < 40; total += times.back())
    {
      const auto start = std::chrono::steady_clock::now();
      one.make(input)->Update();
      times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
  }

  static constexpr std::uint64_t Never = std::numeric_limits<std::uint64_t>::max();
};

TEST_F(Policy, SmallImagesStayStock)
{
  EXPECT_FALSE(RunsOnDevice("Smoothing", MakeImage<FloatVolume>({ 64, 64, 63 })));
  EXPECT_TRUE(RunsOnDevice("Smoothing", MakeImage<FloatVolume>({ 64, 64, 64 })));
}

TEST_F(Policy, WorkCheaperThanItsTransfersStaysStock)
{
  const auto input = MakeImage<FloatVolume>({ 256, 256, 256 });
  EXPECT_FALSE(RunsOnDevice("Cast", input));
  EXPECT_FALSE(RunsOnDevice("Shrink", input));

  const StockFilter::Pointer slicer = StockCaseNamed("LinearResampling").make(input);
  dynamic_cast<itk::ResampleImageFilter<FloatVolume, FloatVolume> &>(*slicer).SetSize({ { 1024, 1024, 1 } });
  EXPECT_FALSE(UsesDevice([&] { slicer->Update(); }));
}

TEST_F(Policy, TransformsMappedOnTheHostStayStock)
{
  ocl::TransformTree chain;
  chain.kind = ocl::TransformTree::Kind::Sequence;
  for (const auto kind : { ocl::TransformTree::Kind::Linear, ocl::TransformTree::Kind::Opaque })
  {
    chain.parts.emplace_back().kind = kind;
    ocl::Work work{ ocl::WorkKind::LinearResampling, 1 << 24, 8 << 24 };
    ocl::AddTransform(work, chain);
    EXPECT_EQ(ocl::ShouldUseDevice(work), kind == ocl::TransformTree::Kind::Linear);
  }
}

TEST_F(Policy, ACpuDeviceMustBeNamed)
{
  const auto input = MakeImage<FloatVolume>({ 9, 8, 7 });
  OclFactories::SetMinimumPixels(0);
  EXPECT_TRUE(RunsOnDevice("Smoothing", input));
  OclRuntime::SetDeviceSelector("");
  EXPECT_EQ(RunsOnDevice("Smoothing", input), OclRuntime::GetDevice().IsGpu);
}

TEST_F(Policy, TheSettingReplacesTheThreshold)
{
  const auto input = MakeImage<FloatVolume>({ 10, 10, 10 });
  OclFactories::SetMinimumPixels(1000);
  EXPECT_TRUE(RunsOnDevice("Cast", input));
  OclFactories::SetMinimumPixels(1001);
  EXPECT_FALSE(RunsOnDevice("Cast", input));
}

TEST_F(Policy, AnUnnamedGpuStartsOnlyAfterEnoughWork)
{
  OclRuntime::SetDeviceSelector("");
  if (!OclRuntime::GetDevice().IsGpu)
  {
    GTEST_SKIP() << "There is no GPU.";
  }
  const auto exitWithStockRuns = [] {
    const ocl::Work small{ ocl::WorkKind::Smoothing, 1000, 0 };
    const ocl::Work large{ ocl::WorkKind::Smoothing, 10'000'000, 0 };
    for (int run = 0; run < 1'000'000; ++run)
    {
      ocl::NoteStockRun(small);
    }
    int runs = 0;
    for (; runs < 100 && !ocl::ShouldUseDevice(large); ++runs)
    {
      ocl::NoteStockRun(large);
    }
    std::_Exit(runs);
  };
  // In a new process, where no device has been started.
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_EXIT(exitWithStockRuns(), testing::ExitedWithCode(3), "");
}

/** Also prints the measurements that the policy's constants come from. */
TEST_F(Policy, TheDeviceIsFasterWhereverItIsChosen)
{
  if (!OclRuntime::GetDevice().IsGpu || IsSimulated())
  {
    GTEST_SKIP() << "There is no real GPU.";
  }
  std::cout << "Filter, pixels, stock ms, device ms, choice\n" << std::setprecision(3);
  for (const std::int64_t side : { 16, 32, 48, 64, 96, 160, 256 })
  {
    const auto input = MakeImage<FloatVolume>({ side, side, side });
    for (const StockCase & one : StockCases())
    {
      OclFactories::SetMinimumPixels(std::nullopt);
      const bool isChosen = RunsOnDevice(one.name, input);
      OclFactories::SetMinimumPixels(0);
      one.make(input)->Update();
      const double device = Milliseconds(one, input, 0);
      const double stock = Milliseconds(one, input, Never);
      std::cout << one.name << ", " << side * side * side << ", " << stock << ", " << device << ", "
                << (isChosen ? "device" : "stock") << std::endl;
      EXPECT_TRUE(!isChosen || device < stock);
    }
  }
}
} // namespace
} // namespace test
