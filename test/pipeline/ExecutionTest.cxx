// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"

#include "itkOclImageToImageFilter.h"
#include "itkOclKernel.h"
#include "itkOclSmoothingRecursiveGaussianImageFilter.h"

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

namespace test
{
namespace
{
using itk::OclRuntime;
using Picture = itk::OclImage<float, 2>;
using Smoothing = itk::OclSmoothingRecursiveGaussianImageFilter<Picture>;

/** A user's filter with its own kernel. */
class ScaleFilter : public itk::OclImageToImageFilter<Picture, Picture>
{
public:
  using Pointer = itk::SmartPointer<ScaleFilter>;
  itkSimpleNewMacro(ScaleFilter);
  itkTypeMacro(ScaleFilter, OclImageToImageFilter);

  std::string                        source = R"(
    kernel void Scale(global const PIXEL * input, global PIXEL * output, float factor)
    {
      output[get_global_id(0)] = factor * input[get_global_id(0)];
    })";
  std::function<void(ocl::Volume &)> spoil = [](ocl::Volume &) {};

protected:
  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    ocl::Volume       input = execution.Read(this->GetInput());
    const ocl::Volume output = execution.Overwrite(this->GetOutput());
    spoil(input);
    ocl::Kernel kernel(execution, source, "Scale", ocl::Defines().Set("PIXEL", input.type));
    kernel.SetArguments(input, output, 2.0F);
    kernel.Launch(cl::NDRange(output.ScalarCount()));
  }
};

TEST(Execution, UsersKernelFillsARequestedRegion)
{
  Sweep(6, [](Random & random) {
    const Shape shape = RandomShape(random, 2);
    const auto  filter = ScaleFilter::New();
    filter->SetInput(MakeImage<Picture>(random, shape));
    filter->GetOutput()->SetRequestedRegion(ocl::ToImageRegion<2>(RandomPartOf(random, shape.region)));
    filter->Update();
    Snapshot expected(*filter->GetInput());
    std::for_each(expected.values.begin(), expected.values.end(), [](long double & value) { value *= 2; });
    EXPECT_TRUE(Matches(Snapshot(*filter->GetOutput()), expected));
  });
}

TEST(Execution, AnImageThatIsRewrittenIsReadAfresh)
{
  OclRuntime::SetForceSeparateMemory(true);
  Random           random(1);
  const auto       make = [&random] { return MakeImage<Picture>(random, ShapeOfSize({ 9, 8 })); };
  const std::array images{ make(), make(), make(), make() };
  const auto & [first, second, middle, last] = images;
  const ocl::Passes copy{ ocl::GatherPass(ocl::LayoutOf(*first)) };

  ocl::Execution execution("rewriting", false);
  execution.Run(first.GetPointer(), copy, middle.GetPointer());
  ocl::Gather(execution, execution.Read(second.GetPointer()), execution.Overwrite(middle.GetPointer()));
  execution.Finish();
  execution.Run(middle.GetPointer(), copy, last.GetPointer());
  EXPECT_TRUE(Matches(Snapshot(*last), Snapshot(*second)));
}

/** Stands for an image whose host has no memory left. */
class HomelessPixels : public itk::OclDataManager
{
public:
  HomelessPixels()
    : OclDataManager(Allocator)
  {}

private:
  static constexpr ocl::HostAllocator Allocator{ [](std::size_t) -> void * { throw std::bad_alloc(); }, [](void *) {} };

  void
  FreeHostBuffer(std::size_t) override
  {}
  void
  AdoptHostBuffer(void *) override
  {}
};

TEST(Execution, AShortageOnTheHostIsExplained)
{
  const auto filter = ScaleFilter::New();
  filter->SetInput(MakeImage<Picture>({ 5, 4 }));
  filter->spoil = [](ocl::Volume &) { throw std::bad_alloc(); };
  EXPECT_TRUE(Mentions(ErrorOf([&] { filter->Update(); }), { "host has no memory", "ScaleFilter", "smaller pieces" }));

  HomelessPixels pixels;
  pixels.SetDeviceVolume(
    ocl::Job("download").Allocate({ ocl::ScalarType::Float32, 1, 2, { {}, { 5000, 4000, 1, 1 } } }));
  // A guarded buffer takes its pages from the system, and not from the allocator.
  rlimit limit{};
  ASSERT_EQ(getrlimit(RLIMIT_AS, &limit), 0);
  rlim_t pagesInUse = 0;
  std::ifstream("/proc/self/statm") >> pagesInUse;
  const rlimit tight{ pagesInUse * sysconf(_SC_PAGESIZE) + (32 << 20), limit.rlim_max };
  setrlimit(RLIMIT_AS, pagesInUse > 0 ? &tight : &limit);
  const std::string error = ErrorOf([&] { pixels.MoveToHost(); });
  setrlimit(RLIMIT_AS, &limit);
  EXPECT_TRUE(Mentions(error, { "host has no memory", "5000x4000 float" }));
  EXPECT_TRUE(pixels.IsOnDevice());
}

TEST(Execution, BuildErrorCarriesDeviceOptionsAndLog)
{
  const auto filter = ScaleFilter::New();
  filter->SetInput(MakeImage<Picture>({ 5, 4 }));
  filter->source = "kernel void Scale() { missingName; }";
  EXPECT_TRUE(Mentions(ErrorOf([&] { filter->Update(); }),
                       { "ScaleFilter", OclRuntime::GetDevice().Name, "PIXEL=float", "missingName" }));
}

TEST(Execution, NoKernelStartsWithANullOrShortBuffer)
{
  const auto filter = ScaleFilter::New();
  filter->SetInput(MakeImage<Picture>({ 5, 4 }));
  filter->spoil = [](ocl::Volume & volume) { volume.buffer = nullptr; };
  EXPECT_TRUE(Mentions(ErrorOf([&] { filter->Update(); }), { "argument 0", "no buffer" }));
  filter->spoil = [](ocl::Volume & volume) { volume.region.size[1] = 100000; };
  EXPECT_TRUE(Mentions(ErrorOf([&] { filter->Update(); }), { "argument 0", "5x100000 float" }));

  const auto unallocated = Picture::New();
  unallocated->SetRegions(Picture::SizeType{ 5, 4 });
  filter->SetInput(unallocated);
  EXPECT_TRUE(Mentions(ErrorOf([&] { filter->Update(); }), { "5x4 float", "Allocate()" }));
  EXPECT_EQ(OclRuntime::GetStatistics().Launches, 0);
}

TEST(Execution, ProgressRisesToOne)
{
  const auto filter = Smoothing::New();
  filter->SetInput(MakeImage<Picture>({ 50, 40 }));
  std::vector<float> progress;
  filter->AddObserver(itk::ProgressEvent(),
                      [&](const itk::EventObject &) { progress.push_back(filter->GetProgress()); });
  filter->Update();
  ASSERT_GE(progress.size(), 3);
  EXPECT_TRUE(std::is_sorted(progress.begin(), progress.end()));
  EXPECT_LT(progress[1], 0.9);
  EXPECT_EQ(progress.back(), 1);
}

TEST(Execution, AbortLeavesNoResultAndTheNextUpdateWorks)
{
  Sweep(4, [](Random & random) {
    const auto source = ScaleFilter::New();
    source->SetInput(MakeImage<Picture>({ 50, 40 }));
    const Twins<Smoothing, itk::SmoothingRecursiveGaussianImageFilter<Picture>> twins(source->GetOutput());
    twins.ours->SetInPlace(random.OneIn(2));
    const auto last = ScaleFilter::New();
    last->SetInput(twins.ours->GetOutput());

    const auto tag = twins.ours->AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) {
      twins.ours->SetAbortGenerateData(twins.ours->GetProgress() > 0);
    });
    EXPECT_THROW(last->Update(), itk::ProcessAborted);
    EXPECT_EQ(twins.ours->GetOutput()->GetBufferPointer(), nullptr);

    twins.ours->RemoveObserver(tag);
    last->Update();
    EXPECT_NE(last->GetOutput()->GetBufferPointer(), nullptr);
    EXPECT_TRUE(twins.Agree(SmoothingTolerance(Snapshot(*source->GetInput()))));
  });
}

TEST(Execution, LogsOneLine)
{
  OclRuntime::SetForceSeparateMemory(true);
  OclRuntime::SetLogging(true);
  const auto filter = ScaleFilter::New();
  filter->SetInput(MakeImage<Picture>({ 32, 16 }));
  testing::internal::CaptureStderr();
  filter->Update();
  const std::string log = testing::internal::GetCapturedStderr();
  EXPECT_EQ(log.rfind("[ocl] ScaleFilter on " + OclRuntime::GetDevice().Name, 0), 0) << log;
  EXPECT_TRUE(Mentions(log, { " ms, 2 KiB up, 2 KiB down\n" }));
  EXPECT_EQ(std::count(log.begin(), log.end(), '\n'), 1);
}
} // namespace
} // namespace test
