// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_command_Command_h
#define OclImaging_apps_command_Command_h

#include "cli/Flags.h"
#include "cli/Log.h"

#include <functional>
#include <optional>

namespace itk::ocl::apps
{
/** A program with elastix's style of flags and log. */
struct Command
{
  /** Of the program that it stands in for, which also names the log. */
  std::string Name;
  std::string Summary;
  std::string Usage;
  std::string Footnote;
  /** Beside -out, -loglevel, -threads and -priority. */
  Flags::Definitions Definitions;
  /** Throws CommandLineError. */
  std::function<void(const Flags &)>        Check;
  std::function<void(const Flags &, Log &)> Run;
  /** The text that the flags ask for in place of a run, if they do. It may throw CommandLineError. */
  std::function<std::optional<std::string>(const Flags &)> Print{};

  /** The body of main(). Returns 0, 1 for a failure, or 2 for a bad command line. */
  int
  Main(const std::vector<std::string> & arguments) const;
};
} // namespace itk::ocl::apps

#endif
