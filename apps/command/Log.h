// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_command_Log_h
#define apps_command_Log_h

#include <cstdint>
#include <filesystem>
#include <string>

namespace itk::ocl::apps
{
/** Prints messages, and keeps them for the log file. */
class Log
{
public:
  /** Takes the value of -loglevel. Empty means info. */
  explicit Log(const std::string & level);

  void
  Inform(const std::string & message);

  /** For the file alone, with its own line ends. */
  void
  Keep(const std::string & lines);

  void
  Warn(const std::string & message);

  /** Printed at every level. */
  void
  Fail(const std::string & message);

  /** Does nothing at level off, or when the folder does not exist. A log that cannot be written is a warning. */
  void
  Save(const std::filesystem::path & file);

private:
  std::string m_Level;
  std::string m_Text;
};
} // namespace itk::ocl::apps

#endif
