// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pipeline/Fallback.h"

#include "itkOclRuntime.h"
#include "detail/itkOclInputKeepingScope.h"
#include "runtime/Errors.h"

#include "itkOutputWindow.h"

#include <algorithm>
#include <cctype>
#include <mutex>
#include <set>
#include <stdexcept>
#include <system_error>

namespace itk::ocl
{
namespace
{
void
WarnOnce(const std::string & text)
{
  // Warnings that differ only in their sizes are one warning.
  std::string kind = text;
  kind.erase(std::remove_if(kind.begin(), kind.end(), [](unsigned char letter) { return !std::isalpha(letter); }),
             kind.end());

  static std::mutex   mutex;
  static auto * const reported = new std::set<std::string>;
  std::unique_lock    lock(mutex);
  if (Object::GetGlobalWarningDisplay() && reported->insert(kind).second)
  {
    lock.unlock();
    OutputWindowDisplayWarningText(("WARNING: " + text + '\n').c_str());
  }
}

void
WarnOfIgnoredVariable(const ExceptionObject & error)
{
  WarnOnce(std::string(error.GetDescription()) + " It is ignored.");
}

/** Whether it comes from ThrowError(), and not from ITK or the program. */
bool
IsOwnError(const ExceptionObject & error)
{
  return error.GetFile() == std::string("OclImaging");
}

[[noreturn]] void
RefuseUnforeseen(const std::exception & error)
{
  ThrowUnsupported("the work on the device failed: " + std::string(error.what()) +
                   ". If the system is not short of threads or files, report this to OclImaging.");
}
} // namespace

std::string
ReasonOf(const Object & filter, const ExceptionObject & error)
{
  const std::string name = filter.GetNameOfClass();
  const std::string reason = error.GetDescription();
  return reason.rfind(name, 0) == 0 ? reason : name + ": " + reason;
}

void
ReportFallback(const std::string & reason)
{
  if (!InputKeepingScope::IsInForce() && OclRuntime::GetFallback() == OclFallback::Forbid)
  {
    ThrowUnsupported(reason + " Fall-back to the CPU is forbidden (ITK_OCL_FALLBACK).");
  }
  WarnOnce(reason + " Running on the CPU instead.");
}

bool
OverridesMayFallBack()
{
  try
  {
    return OclRuntime::GetFallback() == OclFallback::Warn;
  }
  catch (const ExceptionObject & error)
  {
    WarnOfIgnoredVariable(error);
    return true;
  }
}

bool
IsLogging()
{
  try
  {
    return OclRuntime::GetLogging();
  }
  catch (const ExceptionObject & error)
  {
    if (!InputKeepingScope::IsInForce())
    {
      throw;
    }
    WarnOfIgnoredVariable(error);
    return false;
  }
}

void
RefuseOwnFailure()
{
  if (!InputKeepingScope::IsInForce())
  {
    return;
  }
  try
  {
    throw;
  }
  catch (const OclUnsupportedError &)
  {
    return;
  }
  catch (const ExceptionObject & error)
  {
    // If the input is at fault, the stock code will say so too.
    if (IsOwnError(error) || dynamic_cast<const MemoryAllocationError *>(&error))
    {
      ThrowUnsupported(error.GetDescription());
    }
  }
  catch (const std::bad_alloc &)
  {
    ThrowUnsupported("the host has no memory left for the work on the device. Close other programs.");
  }
  catch (const std::system_error & error)
  {
    RefuseUnforeseen(error);
  }
  catch (const std::logic_error & error)
  {
    RefuseUnforeseen(error);
  }
  catch (...)
  {
    return;
  }
}
} // namespace itk::ocl
