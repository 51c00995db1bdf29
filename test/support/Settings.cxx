// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Settings.h"

#include "itkOclPass.h"

#include "itkOutputWindow.h"

#include <regex>

namespace test
{
namespace
{
using itk::OclRuntime;

class RecordingWindow : public itk::OutputWindow
{
public:
  using Pointer = itk::SmartPointer<RecordingWindow>;
  itkFactorylessNewMacro(RecordingWindow);

  void
  DisplayText(const char * text) override
  {
    texts.emplace_back(text);
  }

  std::vector<std::string> texts;
};
} // namespace

bool
IsRightlyRefusedForDouble(const std::string & message)
{
  static const std::regex widePixels(" (double|u?int|u?long)[ [].*needs double precision");
  return message.find("needs double precision") != std::string::npos && std::regex_search(message, widePixels) &&
         !OclRuntime::GetDevice().HasDouble;
}

void
RestoreSettings()
{
  static const std::string   selector = OclRuntime::GetDeviceSelector();
  static const std::string   cache = OclRuntime::GetCacheDirectory();
  static const std::uint64_t limit = OclRuntime::GetMemoryLimit();
  static const bool          separate = OclRuntime::GetForceSeparateMemory();
  static const bool          logging = OclRuntime::GetLogging();
  OclRuntime::SetDeviceSelector(selector);
  OclRuntime::SetCacheDirectory(cache);
  OclRuntime::SetMemoryLimit(limit);
  OclRuntime::SetForceSeparateMemory(separate);
  OclRuntime::SetLogging(logging);
  OclRuntime::SetFallback(itk::OclFallback::Forbid);
  OclRuntime::ReleaseIdleMemory();
  OclRuntime::ResetStatistics();
}

std::string
ErrorOf(const std::function<void()> & action)
{
  try
  {
    action();
    return {};
  }
  catch (const itk::ExceptionObject & error)
  {
    return std::string(error.GetNameOfClass()) + ": " + error.GetDescription();
  }
}

testing::AssertionResult
Mentions(const std::string & text, std::initializer_list<std::string> parts)
{
  for (const std::string & part : parts)
  {
    if (text.find(part) == std::string::npos)
    {
      return testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
    }
  }
  return testing::AssertionSuccess();
}

std::vector<std::string>
WarningsOf(const std::function<void()> & action)
{
  const auto previous = itk::OutputWindow::GetInstance();
  const auto window = RecordingWindow::New();
  itk::OutputWindow::SetInstance(window);
  try
  {
    action();
  }
  catch (...)
  {
    itk::OutputWindow::SetInstance(previous);
    throw;
  }
  itk::OutputWindow::SetInstance(previous);
  return window->texts;
}

void
Sweep(int seeds, const std::function<void(Random &)> & check)
{
  // More for a longer hunt, fewer under a slow simulator.
  const char * const  scale = std::getenv("ITK_OCL_TEST_SWEEP_SCALE");
  const double        count = seeds * (scale ? std::stod(scale) : 1.0);
  const std::uint64_t limit = OclRuntime::GetMemoryLimit();
  for (int seed = 0; seed < count && !testing::Test::HasFailure(); ++seed)
  {
    SCOPED_TRACE("seed " + std::to_string(seed));
    OclRuntime::SetForceSeparateMemory(seed % 2 == 0);
    OclRuntime::SetMemoryLimit(seed % 3 == 2 ? itk::ocl::SmallestBudget << seed % 4 : limit);
    Random            random(seed);
    const std::string error = ErrorOf([&] { check(random); });
    EXPECT_TRUE(error.empty() || IsRightlyRefusedForDouble(error)) << error;
  }
  OclRuntime::SetMemoryLimit(limit);
}
} // namespace test
