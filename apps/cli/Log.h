// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_cli_Log_h
#define apps_cli_Log_h

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>

namespace itk::ocl::apps
{
/** Prints messages, and keeps them for the log file. */
class Log
{
public:
  /** Takes the value of -loglevel. Empty means info. */
  explicit Log(const std::string & level);

  /** A log that prints nothing, and passes its warnings on. */
  Log(const std::string & level, std::function<void(const std::string &)> passOnWarning);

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

  /** From now on each message goes to the file at once, so that it is there however the program ends. Makes the folder.
   */
  void
  StartFile(const std::filesystem::path & file);

  /** Does nothing after StartFile(), at level off, or when the folder does not exist. A log that cannot be written is a
   * warning. */
  void
  Save(const std::filesystem::path & file);

private:
  void
  Print(std::ostream & stream, const std::string & lines);
  void
  Append(const std::string & lines);

  std::string                              m_Level;
  std::string                              m_Text;
  std::ofstream                            m_File;
  std::function<void(const std::string &)> m_PassOnWarning;
};
} // namespace itk::ocl::apps

#endif
