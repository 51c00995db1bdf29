// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ForkServer.h"

#include "io/HostMemory.h"
#include "support/NewProcess.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <future>
#include <numeric>

namespace itk::ocl::apps_test
{
namespace
{
std::string
Misbehave(const std::string & way)
{
  if (way == "throw")
  {
    throw std::logic_error("thrown");
  }
  if (way == "kill")
  {
    std::raise(SIGKILL);
  }
  if (way != "print")
  {
    errno = way == "full" ? ENOSPC : 0;
    std::raise(SIGSEGV);
  }
  std::fputs("printed", stderr);
  return io::TakePrintedOutput();
}

io::AnyImage
Echo(const io::AnyImage & image)
{
  return image;
}

TEST(ForkServer, ACallMayPrintThrowOrCrash)
{
  const auto report = [] {
    io::StartForkServer();
    std::string outcomes;
    for (const char * way : { "crash", "full", "throw", "kill", "print" })
    {
      try
      {
        outcomes += io::CallIsolated(Misbehave, way) + ',';
      }
      catch (const io::ChannelClosed &)
      {
        outcomes += "closed,";
      }
      catch (const io::HostMemoryError &)
      {
        outcomes += "memory,";
      }
      catch (const std::exception & error)
      {
        outcomes += error.what() + std::string(",");
      }
    }
    return outcomes;
  };
  ::test::ExpectInNewProcess(report, "closed,No space left on device,thrown,memory,printed,");
}

TEST(ForkServer, ThreadsPassImagesBothWaysAndNeverFork)
{
  const auto report = [] {
    io::StartForkServer();
    const auto roundTrip = [](std::int32_t first) {
      // Larger than the blocks after which the child frees what it has sent.
      std::vector<std::int32_t> values(9'000'001);
      std::iota(values.begin(), values.end(), first);
      io::AnyImage image({ { values.size(), 0.5, 7, { -1 } } }, { ScalarType::Int32 });
      image.SetComponent(0, values.data());
      const io::AnyImage back = io::CallIsolated(Echo, image);
      const io::Axis &   axis = back.GetGrid().at(0);
      return axis.Size == values.size() && axis.Spacing == 0.5 && axis.Origin == 7 && axis.Direction.at(0) == -1 &&
             std::equal(values.begin(), values.end(), reinterpret_cast<const std::int32_t *>(back.GetBuffer())) &&
             io::CallIsolated(+[] { return getppid(); }) != getpid();
    };
    auto other = std::async(std::launch::async, roundTrip, 1);
    return std::string(roundTrip(2) && other.get() ? "intact" : "changed");
  };
  ::test::ExpectInNewProcess(report, "intact");
}
} // namespace
} // namespace itk::ocl::apps_test
