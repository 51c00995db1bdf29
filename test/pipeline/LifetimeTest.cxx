// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/NewProcess.h"
#include "support/Operations.h"
#include "support/Settings.h"

#include "itkOclExecution.h"

#include "itkInPlaceImageFilter.h"

#include <sys/wait.h>
#include <unistd.h>

#include <future>

#ifdef __GLIBC__
#  include <malloc.h>
#endif

namespace test
{
namespace
{
using itk::OclRuntime;

/** Runs the work on eight threads at once, and gives each its number. */
void
OnEightThreads(const std::function<void(std::size_t)> & work)
{
  std::vector<std::future<std::string>> threads(8);
  for (std::size_t number = 0; number < threads.size(); ++number)
  {
    threads[number] = std::async(std::launch::async, [&work, number] { return ErrorOf([&] { work(number); }); });
  }
  for (auto & thread : threads)
  {
    EXPECT_EQ(thread.get(), "");
  }
}

TEST(Threads, EightPipelinesShareABudget)
{
  OclRuntime::SetForceSeparateMemory(true);
  const auto                         input = MakeVolume({ 33, 31, 29 });
  const double                       range = Snapshot(*input).Range();
  std::vector<std::vector<Snapshot>> expected;
  for (const Operation & operation : AllOperations())
  {
    expected.push_back(ResultsOf(operation.stock(input)));
  }

  // Room for all, for a few images, and for less than one.
  for (const std::uint64_t budget : { 1 << 30, 500000, 100000 })
  {
    OclRuntime::SetMemoryLimit(budget);
    OclRuntime::ReleaseIdleMemory();
    OclRuntime::ResetStatistics();
    OnEightThreads([&](std::size_t thread) {
      for (std::size_t round = 0; round < 4; ++round)
      {
        const std::size_t index = (thread * 4 + round) % expected.size();
        const auto        first = FindOperation("Cast").ours(MakeVolume({ 33, 31, 29 }));
        first->UpdateOutputInformation();
        const auto second = AllOperations()[index].ours(first->GetOutput());
        second->GetOutput()->UpdateOnDevice();
        EXPECT_TRUE(Matches(
          Snapshot(*second->GetOutput()), expected[index].front(), { AllOperations()[index].tolerance * range }));
      }
    });
    EXPECT_LE(OclRuntime::GetStatistics().PeakBytes, budget);
    EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, 0);
  }
}

Operation::Filter
SmoothInPlace(const FloatVolume * input)
{
  auto filter = FindOperation("Smoothing").ours(input);
  dynamic_cast<itk::InPlaceImageFilter<FloatVolume> &>(*filter).InPlaceOn();
  return filter;
}

TEST(Threads, EightWorkInPlaceWithRoomForOne)
{
  const auto   sample = MakeVolume({ 33, 31, 29 });
  const auto   expected = ResultsOf(FindOperation("Smoothing").stock(sample));
  const double tolerance = SmoothingTolerance(Snapshot(*sample)).absolute;
  OclRuntime::SetForceSeparateMemory(true);
  // With groups of one item, the recursion's states take more than half an image.
  OclRuntime::SetMemoryLimit(ocl::LayoutOf(*sample).Bytes() * (OclRuntime::GetDevice().LargestWorkGroup == 1 ? 7 : 5) /
                             4);
  OnEightThreads([&](std::size_t) {
    for (int round = 0; round < 8; ++round)
    {
      const auto input = MakeVolume({ 33, 31, 29 });
      const auto filter = SmoothInPlace(input);
      if (round % 2 == 0)
      {
        input->MoveToDevice();
      }
      round < 4 ? filter->GetOutput()->UpdateOnDevice() : filter->Update();
      EXPECT_TRUE(Matches(Snapshot(*filter->GetOutput()), expected.front(), { tolerance }));
      EXPECT_EQ(input->GetBufferedRegion().GetNumberOfPixels(), 0);
    }
  });
}

/** Long enough for another thread to get as far as it can. */
constexpr std::chrono::milliseconds Pause(100);

TEST(Threads, NoOtherTakesTheScratchOfWorkInPlace)
{
  const auto input = MakeVolume({ 32, 32, 32 });
  const auto rest = MakeVolume({ 32, 32, 16 });
  const auto expected = ResultsOf(FindOperation("Smoothing").stock(input));
  const auto tolerance = SmoothingTolerance(Snapshot(*input)).absolute;
  OclRuntime::SetForceSeparateMemory(true);
  OclRuntime::SetMemoryLimit(ocl::LayoutOf(*input).Bytes() + ocl::LayoutOf(*rest).Bytes());
  input->MoveToDevice();

  const auto         filter = SmoothInPlace(input);
  std::future<void>  other;
  std::promise<void> end;
  filter->AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) {
    if (filter->GetProgress() > 0 && !other.valid())
    {
      other = std::async(std::launch::async, [&rest, ended = end.get_future()] {
        ocl::Execution    execution("other", false);
        const ocl::Volume held = execution.Read(rest.GetPointer());
        ended.wait();
      });
      other.wait_for(Pause);
    }
  });
  EXPECT_TRUE(AllMatch(ResultsOf(filter), expected, tolerance));
  end.set_value();
  other.get();
}

TEST(Threads, BlocksWaitForAWholeVolume)
{
  const auto held = MakeVolume({ 32, 32, 32 });
  const auto cast = FindOperation("Cast").ours(MakeVolume({ 32, 32, 32 }));
  OclRuntime::SetForceSeparateMemory(true);
  OclRuntime::SetMemoryLimit(ocl::LayoutOf(*held).Bytes());
  std::future<std::vector<Snapshot>> results;
  {
    ocl::Execution    execution("holder", false);
    const ocl::Volume volume = execution.Read(held.GetPointer());
    results = std::async(std::launch::async, ResultsOf, cast);
    EXPECT_EQ(results.wait_for(Pause), std::future_status::timeout);
  }
  EXPECT_TRUE(AllMatch(results.get(), { Snapshot(*held) }, 0));
}

TEST(Threads, ManyReadOneResidentImage)
{
  OclRuntime::SetForceSeparateMemory(true);
  const auto     image = MakeVolume({ 33, 31, 29 });
  const Snapshot pixels(*image);
  for (int round = 0; round < 10; ++round)
  {
    // An ITK pipeline writes to its input's regions, so each thread has its own view of the pixels.
    image->MoveToDevice();
    std::array<FloatVolume::Pointer, 8> views;
    for (auto & view : views)
    {
      view = FloatVolume::New();
      view->Graft(image);
    }
    OnEightThreads([&](std::size_t thread) {
      EXPECT_TRUE(thread % 2 == 0 ? AllMatch(ResultsOf(FindOperation("Cast").ours(views.at(thread))), { pixels }, 0)
                                  : Matches(Snapshot(*image), pixels));
    });
  }
}

/** Zero where the C library does not say. */
std::size_t
HeapInUse()
{
#ifdef __GLIBC__
  return mallinfo2().uordblks + mallinfo2().hblkhd;
#else
  return 0;
#endif
}

TEST(Lifetime, TenThousandUpdatesLeaveMemoryFlat)
{
  OclRuntime::SetForceSeparateMemory(true);
  const auto input = MakeVolume({ 8, 7, 6 });
  const auto first = FindOperation("Smoothing").ours(input);
  const auto second = FindOperation("Affine").ours(first->GetOutput());
  const auto update = [&](int count) {
    for (int repeat = 0; repeat < count; ++repeat)
    {
      input->Modified();
      second->Update();
    }
    return std::pair(HeapInUse(), OclRuntime::GetStatistics().PeakBytes);
  };
  const auto [heapBefore, deviceBefore] = update(500);
  const auto [heapAfter, deviceAfter] = update(10000);
  EXPECT_EQ(deviceAfter, deviceBefore);
  // Less than the smallest allocation for each update.
  EXPECT_LT(heapAfter, heapBefore + 16 * 10000);
}

TEST(Lifetime, AGlobalImageIsOnTheDeviceAtExit)
{
  const auto report = [] {
    static FloatVolume::Pointer image;
    static Operation::Filter    filter;
    OclRuntime::SetForceSeparateMemory(true);
    image = MakeVolume({ 9, 8, 7 });
    image->MoveToDevice();
    filter = FindOperation("SplineCubic").ours(image);
    filter->GetOutput()->UpdateOnDevice();
    return std::string(image->IsOnDevice() && filter->GetOutput()->IsOnDevice() ? "resident" : "on the host");
  };
  ExpectInNewProcess(report, "resident");
}

TEST(Lifetime, AForkedChildIsRefusedAndTheParentGoesOn)
{
  OclRuntime::SetForceSeparateMemory(true);
  auto           image = MakeVolume({ 9, 8, 7 });
  const Snapshot pixels(*image);
  const auto     cast = FindOperation("Cast").ours(MakeVolume({ 9, 8, 7 }));
  image->MoveToDevice();

  const pid_t child = fork();
  if (child == 0)
  {
    const bool isRefused = Mentions(ErrorOf([&] { cast->Update(); }), { "forked", "new process" }) &&
                           Mentions(ErrorOf([&] { image->MoveToHost(); }), { "forked" });
    image = nullptr;
    OclRuntime::ReleaseIdleMemory();
    _exit(isRefused ? 0 : 1);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
  EXPECT_TRUE(AllMatch(ResultsOf(cast), { pixels }, 0));
  EXPECT_TRUE(Matches(Snapshot(*image), pixels));
}
} // namespace
} // namespace test
