// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_Settings_h
#define OclImaging_runtime_Settings_h

#include "itkOclRuntime.h"

#include <cstdlib>
#include <mutex>
#include <optional>
#include <string>

namespace itk::ocl
{
/** A value that follows an environment variable until the program sets it. */
template <typename TValue>
class Setting
{
public:
  /** Turns the variable's text, or null when it is unset, into the value. */
  using Parser = TValue (*)(const char * variable, const char * text);

  Setting(const char * variable, Parser parser)
    : m_Variable(variable)
    , m_Parser(parser)
  {}

  TValue
  Get() const
  {
    const std::lock_guard lock(m_Mutex);
    return m_Override ? *m_Override : m_Parser(m_Variable, std::getenv(m_Variable));
  }

  void
  Set(const TValue & value)
  {
    const std::lock_guard lock(m_Mutex);
    m_Override = value;
  }

private:
  const char *          m_Variable;
  Parser                m_Parser;
  mutable std::mutex    m_Mutex;
  std::optional<TValue> m_Override;
};

struct Settings
{
  static Settings &
  Instance();

  Setting<std::string>   deviceSelector;
  Setting<OclFallback>   fallback;
  Setting<std::uint64_t> memoryLimit;
  Setting<bool>          logging;
  Setting<std::string>   cacheDirectory;
  Setting<bool>          forceSeparateMemory;
};

/** The parser of a variable that is 1 or 0, and off when it is unset. */
OclImaging_EXPORT bool
ParseSwitch(const char * variable, const char * text);

/** The text in lower case, without surrounding blanks. */
std::string
Normalize(const std::string & text);
} // namespace itk::ocl

#endif
