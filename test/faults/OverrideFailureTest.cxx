// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// An override runs in a program that knows nothing of the device, and must not end it.

#include "support/Operations.h"
#include "support/Settings.h"

#include "detail/itkOclOverride.h"
#include "itkOclFactories.h"
#include "itkOclShrinkImageFilter.h"

#include <system_error>

namespace test
{
namespace
{
using itk::OclRuntime;
using Failure = std::function<void(ocl::Job &)>;

/** Fails when its work is queued and its output is allocated. */
class FailingShrink : public itk::OclShrinkImageFilter<FloatVolume, FloatVolume>
{
public:
  using Pointer = itk::SmartPointer<FailingShrink>;
  itkSimpleNewMacro(FailingShrink);

  Failure fail = [](ocl::Job &) {};

protected:
  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    OclShrinkImageFilter::DeviceGenerateData(execution);
    fail(execution);
  }
};

using ShrinkOverride = ocl::Override<FailingShrink>;

template <typename TError>
Failure
Throwing(const TError & error)
{
  return [error](ocl::Job &) { throw error; };
}

/** Each with a word of its message. */
std::vector<std::pair<Failure, std::string>>
OwnFailures()
{
  return { { [](ocl::Job & job) { job.Fail("a check failed."); }, "a check failed" },
           { Throwing(std::bad_alloc()), "no memory left" },
           { Throwing(itk::MemoryAllocationError("", 0, "No room for a buffer.", "")), "No room" },
           { Throwing(std::system_error(EAGAIN, std::generic_category(), "starting a thread")), "starting a thread" },
           { Throwing(std::out_of_range("an index")), "an index" } };
}

class OverrideFailure : public testing::Test
{
protected:
  void
  SetUp() override
  {
    OclRuntime::SetFallback(itk::OclFallback::Warn);
    OclRuntime::SetDeviceSelector(std::to_string(OclRuntime::GetDevice().Index));
    itk::OclFactories::SetMinimumPixels(0);
  }

  void
  TearDown() override
  {
    itk::OclFactories::SetMinimumPixels(std::nullopt);
  }

  template <typename TFilter>
  static typename TFilter::Pointer
  Make()
  {
    auto filter = TFilter::New();
    filter->SetInput(MakeVolume({ 13, 10, 9 }));
    filter->SetShrinkFactors(2);
    return filter;
  }
};

TEST_F(OverrideFailure, OfOurOwnGivesOneWarningAndTheStockResult)
{
  const auto stock = Make<ShrinkOverride::Stock>();
  stock->Update();
  for (const auto & [failure, word] : OwnFailures())
  {
    const auto filter = Make<ShrinkOverride>();
    filter->fail = failure;
    const auto warnings = WarningsOf([&] {
      for (const bool isSeparate : { false, true })
      {
        OclRuntime::SetForceSeparateMemory(isSeparate);
        filter->Modified();
        filter->Update();
        EXPECT_EQ(filter->GetLastExecutionSite(), itk::OclExecutionSite::Host);
        EXPECT_TRUE(Matches(Snapshot(*filter->GetOutput()), Snapshot(*stock->GetOutput())));
      }
    });
    ASSERT_EQ(warnings.size(), 1) << word;
    EXPECT_TRUE(Mentions(warnings.front(), { "OclShrinkImageFilter", word, "Running on the CPU" }));
    EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, 0);
  }
}

TEST_F(OverrideFailure, ArrivesIfFallbackIsForbiddenOrTheFilterIsNoOverride)
{
  for (const auto & [failure, word] : OwnFailures())
  {
    const FailingShrink::Pointer filters[] = { Make<FailingShrink>(), Make<ShrinkOverride>() };
    for (const auto & filter : filters)
    {
      OclRuntime::SetFallback(filter == filters[0] ? itk::OclFallback::Warn : itk::OclFallback::Forbid);
      filter->fail = failure;
      EXPECT_THROW(filter->Update(), std::exception) << word;
    }
  }
}

TEST_F(OverrideFailure, OfWorkThatIsNoFiltersFallsBackAlike)
{
  const auto worker = itk::Object::New();
  for (const auto & entry : OwnFailures())
  {
    int        stockRuns = 0;
    const auto dispatch = [&] { ocl::Dispatch(*worker, entry.first, [&stockRuns] { ++stockRuns; }); };
    EXPECT_THROW(dispatch(), std::exception);
    const ocl::InputKeepingScope scope;
    const auto                   warnings = WarningsOf(dispatch);
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_TRUE(Mentions(warnings.front(), { entry.second }));
    EXPECT_EQ(stockRuns, 1);
  }
}

TEST_F(OverrideFailure, OfItkOrOfTheProgramArrivesWithNoWarning)
{
  const auto filter = Make<ShrinkOverride>();
  const auto warnings = WarningsOf([&] {
    filter->fail = Throwing(itk::ExceptionObject(__FILE__, __LINE__, "Of ITK", ""));
    EXPECT_THROW(filter->Update(), itk::ExceptionObject);
    filter->fail = Throwing(std::runtime_error("Of the program"));
    EXPECT_THROW(filter->Update(), std::runtime_error);
    filter->fail = Throwing(7);
    EXPECT_THROW(filter->Update(), int);
  });
  EXPECT_TRUE(warnings.empty());
}

TEST_F(OverrideFailure, OfAnObserverOfProgressArrivesWhateverItsType)
{
  for (const float limit : { 0.0F, 0.5F, 1.0F })
  {
    const auto filter = Make<ShrinkOverride>();
    bool       hasThrown = false;
    filter->AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) {
      if (filter->GetProgress() >= limit && !std::exchange(hasThrown, true))
      {
        throw std::out_of_range("Of the observer");
      }
    });
    EXPECT_THROW(filter->Update(), std::out_of_range) << limit;
  }
}

TEST_F(OverrideFailure, AnAbortArrives)
{
  const auto filter = Make<ShrinkOverride>();
  filter->AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) { filter->AbortGenerateDataOn(); });
  EXPECT_TRUE(WarningsOf([&] { EXPECT_THROW(filter->Update(), itk::ProcessAborted); }).empty());
}
} // namespace
} // namespace test
