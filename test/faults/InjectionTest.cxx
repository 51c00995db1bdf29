// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "faults/FaultLayer.h"
#include "support/NewProcess.h"
#include "support/Operations.h"
#include "support/Settings.h"

#include "detail/itkOclOpenCL.h"
#include "detail/itkOclOverride.h"
#include "itkOclFactories.h"
#include "itkOclPass.h"
#include "itkOclSmoothingRecursiveGaussianImageFilter.h"

#include "itkInPlaceImageFilter.h"

namespace test
{
namespace
{
using faults::Call;
using itk::OclRuntime;

/** Where the pixels start and end. */
enum class Route : std::uint8_t
{
  Shared,
  Copied,
  Resident,
  Blocks,
  Crowded ///< Copied, after another image has made room.
};

class Trial
{
public:
  Trial(const std::string & name, Route route, bool isInPlace = false)
    : m_Operation(FindOperation(name))
    , m_Route(route)
    , m_IsInPlace(isInPlace)
    , m_Input(*this->MakeInput())
    , m_Expected(ResultsOf(m_Operation.stock(this->MakeInput())))
  {
    OclRuntime::SetForceSeparateMemory(route != Route::Shared);
    OclRuntime::SetMemoryLimit(route == Route::Blocks || route == Route::Crowded ? ocl::SmallestBudget : 0);
  }

  /** Fails each call of each kind in turn: once for want of memory, and once for no known reason. */
  void
  FailEachCall() const
  {
    SCOPED_TRACE(m_Operation.name + " on route " + std::to_string(static_cast<int>(m_Route)));
    for (const Call call : { Call::Allocation, Call::Launch, Call::Transfer, Call::Wait })
    {
      for (const int status : { CL_OUT_OF_RESOURCES, CL_INVALID_VALUE })
      {
        int passed = 0;
        while (!testing::Test::HasFailure() && this->Fail(call, passed, status))
        {
          ++passed;
        }
        EXPECT_TRUE(passed > 0 || m_Route == Route::Resident || testing::Test::HasFailure())
          << "no call of kind " << static_cast<int>(call);
      }
    }
  }

private:
  FloatVolume::Pointer
  MakeInput() const
  {
    return m_Route == Route::Blocks ? MakeVolume({ 24, 20, m_IsInPlace ? 32 : 16 }) : MakeVolume({ 13, 10, 9 });
  }

  /** Returns whether there was such a call. */
  bool
  Fail(Call call, int callsToPass, int status) const
  {
    SCOPED_TRACE("call " + std::to_string(callsToPass) + " of kind " + std::to_string(static_cast<int>(call)) +
                 " with " + std::to_string(status));
    OclRuntime::ReleaseIdleMemory();
    const std::size_t buffers = faults::CountBuffers();
    const bool        hasFailed = this->Update(call, callsToPass, status);
    EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, 0);
    OclRuntime::ReleaseIdleMemory();
    EXPECT_EQ(faults::CountBuffers(), buffers);
    return hasFailed;
  }

  bool
  Update(Call call, int callsToPass, int status) const
  {
    const auto input = this->MakeInput();
    const auto filter = m_Operation.ours(input);
    if (m_IsInPlace)
    {
      dynamic_cast<itk::InPlaceImageFilter<FloatVolume> &>(*filter).InPlaceOn();
    }
    if (m_Route == Route::Resident)
    {
      input->MoveToDevice();
    }
    const auto bystander = m_Route == Route::Crowded ? MakeVolume({ 32, 32, 15 }) : nullptr;
    if (bystander)
    {
      bystander->MoveToDevice();
    }

    faults::Arm(call, callsToPass, status);
    const std::string error =
      ErrorOf([&] { m_Route == Route::Resident ? filter->GetOutput()->UpdateOnDevice() : filter->Update(); });
    const bool hasFailed = faults::Disarm();
    EXPECT_TRUE(faults::IsDrained());

    if (bystander)
    {
      EXPECT_TRUE(hasFailed || !bystander->IsOnDevice());
      EXPECT_TRUE(Matches(Snapshot(*bystander), Snapshot(*MakeVolume({ 32, 32, 15 }))));
    }

    const bool isReleased = input->GetBufferedRegion().GetNumberOfPixels() == 0;
    EXPECT_TRUE(isReleased ? m_IsInPlace : static_cast<bool>(Matches(Snapshot(*input), m_Input)));
    if (!error.empty())
    {
      EXPECT_TRUE(Mentions(error, { OclRuntime::GetDevice().Name, "failed", "CL_", "ITK_OCL_DEVICE" }));
      EXPECT_TRUE(status != CL_OUT_OF_RESOURCES || isReleased) << "a passing shortage was not overcome: " << error;
      EXPECT_EQ(filter->GetOutput()->GetBufferPointer(), nullptr);
    }
    if (!error.empty() && isReleased)
    {
      dynamic_cast<itk::ImageToImageFilter<FloatVolume, FloatVolume> &>(*filter).SetInput(this->MakeInput());
    }
    // After an error this is the next update, and otherwise the result as it stands.
    EXPECT_TRUE(AllMatch(ResultsOf(filter), m_Expected, m_Operation.tolerance * m_Input.Range()));
    return hasFailed;
  }

  const Operation &     m_Operation;
  Route                 m_Route;
  bool                  m_IsInPlace;
  Snapshot              m_Input;
  std::vector<Snapshot> m_Expected;
};

TEST(Injection, EveryOperationInOnePiece)
{
  for (const Operation & operation : AllOperations())
  {
    for (const Route route : { Route::Shared, Route::Copied, Route::Resident })
    {
      Trial(operation.name, route).FailEachCall();
    }
  }
}

TEST(Injection, InPlace)
{
  for (const Route route : { Route::Shared, Route::Copied, Route::Resident, Route::Blocks })
  {
    Trial("Smoothing", route, true).FailEachCall();
  }
}

TEST(Injection, NoFaultEndsAnOverrideThatRunsInPlace)
{
  OclRuntime::SetFallback(itk::OclFallback::Warn);
  OclRuntime::SetDeviceSelector(std::to_string(OclRuntime::GetDevice().Index));
  itk::OclFactories::SetMinimumPixels(0);
  const auto smooth = [](auto filter) {
    filter->SetInput(MakeVolume({ 13, 10, 9 }));
    filter->InPlaceOn();
    filter->Update();
    return Snapshot(*filter->GetOutput());
  };
  using Override = ocl::Override<itk::OclSmoothingRecursiveGaussianImageFilter<FloatVolume>>;
  const Snapshot expected = smooth(Override::Stock::New());
  const auto     expectStockResult = [&] {
    EXPECT_TRUE(Matches(smooth(Override::New()), expected, { 1e-5 * expected.Range() }));
  };
  for (const bool isSeparate : { false, true })
  {
    OclRuntime::SetForceSeparateMemory(isSeparate);
    for (const Call call : { Call::Allocation, Call::Launch, Call::Transfer, Call::Wait })
    {
      for (const int status : { CL_OUT_OF_RESOURCES, CL_INVALID_VALUE })
      {
        int passed = 0;
        do
        {
          OclRuntime::ReleaseIdleMemory();
          faults::Arm(call, passed++, status);
          WarningsOf(expectStockResult);
        } while (faults::Disarm());
        EXPECT_GT(passed, 1);
      }
    }
  }
  OclRuntime::ReleaseIdleMemory();
  faults::LimitMemory(1000);
  EXPECT_EQ(WarningsOf(expectStockResult).size(), 1);
  faults::LimitMemory();
  itk::OclFactories::SetMinimumPixels(std::nullopt);
}

TEST(Injection, InBlocks)
{
  Trial("Affine", Route::Blocks).FailEachCall();
}

TEST(Injection, InTheStageThatLevelsShare)
{
  Trial("Pyramid", Route::Blocks).FailEachCall();
}

TEST(Injection, InBlocksWithNodesOrHostMapping)
{
  Trial("Field", Route::Blocks).FailEachCall();
  Trial("HostMapped", Route::Blocks).FailEachCall();
}

TEST(Injection, WhileAnImageIsEvicted)
{
  Trial("Cast", Route::Crowded).FailEachCall();
}

TEST(Injection, EachBuild)
{
  const auto failEachBuild = [] {
    OclRuntime::SetCacheDirectory("");
    const auto input = MakeVolume({ 13, 10, 9 });
    int        failures = 0;
    for (const Operation & operation : AllOperations())
    {
      // Programs that were built stay, so each round builds the one that failed and fails the next.
      const auto filter = operation.ours(input);
      for (int callsToPass = 0;; callsToPass = 1, ++failures)
      {
        faults::Arm(Call::Build, callsToPass, CL_BUILD_PROGRAM_FAILURE);
        const std::string error = ErrorOf([&] { filter->Update(); });
        if (!faults::Disarm())
        {
          break;
        }
        EXPECT_TRUE(Mentions(error, { filter->GetNameOfClass(), "building", "Options", "driver" }));
        EXPECT_TRUE(faults::IsDrained());
      }
      EXPECT_TRUE(
        AllMatch(ResultsOf(filter), ResultsOf(operation.stock(input)), operation.tolerance * Snapshot(*input).Range()));
    }
    EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, 0);
    return std::string(failures >= 8 && !testing::Test::HasFailure() ? "all clear" : "not clear");
  };
  ExpectInNewProcess(failEachBuild, "all clear");
}

TEST(Injection, StagedTransfersAndADownloadOnDemand)
{
  OclRuntime::SetForceSeparateMemory(true);
  const auto     image = MakeVolume({ 128, 128, 80 });
  const Snapshot pixels(*image);
  for (const Call call : { Call::Allocation, Call::Transfer, Call::Wait })
  {
    for (int callsToPass = 0;; ++callsToPass)
    {
      faults::Arm(call, callsToPass, CL_INVALID_VALUE);
      const std::string error = ErrorOf([&] {
        image->MoveToDevice();
        image->MoveToHost();
      });
      if (!faults::Disarm())
      {
        break;
      }
      EXPECT_TRUE(error.empty() || Mentions(error, { "OclImage", "failed" }));
      ASSERT_TRUE(std::equal(pixels.values.begin(), pixels.values.end(), image->GetBufferPointer()));
    }
  }
}

TEST(Injection, AnotherProcessHasTheMemory)
{
  OclRuntime::SetForceSeparateMemory(true);
  const auto bystander = MakeVolume({ 40, 40, 40 });
  const auto input = MakeVolume({ 64, 64, 64 });
  for (const char * name : { "Smoothing", "SplineCubic", "Pyramid" })
  {
    const Operation & operation = FindOperation(name);
    bystander->MoveToDevice();
    faults::LimitMemory(400000);
    EXPECT_EQ(ErrorOf([&] {
                EXPECT_TRUE(AllMatch(ResultsOf(operation.ours(input)),
                                     ResultsOf(operation.stock(input)),
                                     operation.tolerance * Snapshot(*input).Range()));
              }),
              "");
    EXPECT_FALSE(bystander->IsOnDevice());

    OclRuntime::ReleaseIdleMemory();
    faults::LimitMemory(1000);
    EXPECT_TRUE(Mentions(ErrorOf([&] { operation.ours(input)->Update(); }), { "allocating", "Close other programs" }));
    faults::LimitMemory();
  }
  EXPECT_TRUE(Matches(Snapshot(*bystander), Snapshot(*MakeVolume({ 40, 40, 40 }))));
}
} // namespace
} // namespace test
