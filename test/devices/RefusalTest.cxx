// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Devices that cannot do the work at all.

#include "registration/Phantom.h"
#include "support/Operations.h"
#include "support/Simulation.h"

#include "itkOclImageToImageFilter.h"
#include "itkOclKernel.h"

namespace test
{
namespace
{
using itk::OclRuntime;

/** A filter falls back if it may. Otherwise it names the cause, as does a registration, which has no fall-back. */
void
ExpectFallbackOrError(const std::string & profile, const std::string & cause)
{
  CONTINUE_UNDER(profile);
  const auto input = MakeVolume({ 13, 10, 9 });
  for (const char * name : { "Shrink", "Smoothing" })
  {
    const Operation & operation = FindOperation(name);
    OclRuntime::SetFallback(itk::OclFallback::Forbid);
    EXPECT_TRUE(Mentions(ErrorOf([&] { operation.ours(input)->Update(); }),
                         { "OclUnsupportedError", "(simulated)", cause, "forbidden" }));

    OclRuntime::SetFallback(itk::OclFallback::Warn);
    const std::vector<std::string> warnings = WarningsOf([&] {
      for (int repeat = 0; repeat < 3; ++repeat)
      {
        EXPECT_TRUE(AllMatch(ResultsOf(operation.ours(input)), ResultsOf(operation.stock(input)), 0));
      }
    });
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_TRUE(Mentions(warnings.front(), { cause, "Running on the CPU" }));
  }
  const registration::Pair pair(2, registration::Similarity(0, 1, {}));
  EXPECT_TRUE(Mentions(registration::FailureOf(pair.Request({ registration::Stage("translation") })), { cause }));
}

TEST(Refusal, OfEveryBuild)
{
  ExpectFallbackOrError("failing-builds", "This driver builds nothing");
}

TEST(Refusal, OfEveryLaunch)
{
  ExpectFallbackOrError("failing-launches", "launching the kernel");
}

TEST(Refusal, OfAnEmbeddedDeviceWithoutLongs)
{
  ExpectFallbackOrError("embedded", "has the embedded profile without 64-bit integers");
}

TEST(Refusal, OfADeviceWithoutACompiler)
{
  ExpectFallbackOrError("no-compiler", "has no compiler");
}

TEST(Refusal, SparesAnEmbeddedDeviceWithLongs)
{
  CONTINUE_UNDER("embedded-with-longs");
  const auto        input = MakeVolume({ 13, 10, 9 });
  const Operation & smoothing = FindOperation("Smoothing");
  EXPECT_TRUE(AllMatch(ResultsOf(smoothing.ours(input)),
                       ResultsOf(smoothing.stock(input)),
                       smoothing.tolerance * Snapshot(*input).Range()));
}

class FilterWithoutHostCode : public itk::OclImageToImageFilter<FloatVolume, FloatVolume>
{
public:
  using Pointer = itk::SmartPointer<FilterWithoutHostCode>;
  itkSimpleNewMacro(FilterWithoutHostCode);

protected:
  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Kernel kernel(execution, "kernel void Own() { misspelt(); }", "Own");
  }
};

TEST(Refusal, OfAFilterWithoutHostCodeGivesTheCompilersLog)
{
  OclRuntime::SetFallback(itk::OclFallback::Warn);
  const auto filter = FilterWithoutHostCode::New();
  filter->SetInput(MakeVolume({ 3, 3, 3 }));
  WarningsOf([&] { EXPECT_TRUE(Mentions(ErrorOf([&] { filter->Update(); }), { "misspelt", "Correct the kernel" })); });
}

TEST(Refusal, OfAKernelThatNeedsTooMuchLocalMemory)
{
  CONTINUE_UNDER("amd-rx570");
  ocl::Job   job("test");
  const auto groupFor = [&job](int intsPerItem) {
    return ocl::Kernel(job,
                       "kernel void Own(global int * out) { volatile local int own[GROUP * INTS]; own[*out] = 1; }",
                       "Own",
                       ocl::Defines().Set("INTS", intsPerItem),
                       ocl::FixedGroup{ 3 })
      .GetFixedGroup();
  };
  EXPECT_EQ(groupFor(8192), 2);
  EXPECT_EQ(groupFor(16384), 1);
  EXPECT_TRUE(Mentions(ErrorOf([&] { groupFor(32768); }), { "OclUnsupportedError", "128 KiB of local memory" }));
}
} // namespace
} // namespace test
