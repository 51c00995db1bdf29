// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "cli/Command.h"

#include "cli/Signals.h"
#include "io/FolderLock.h"
#include "io/Messages.h"
#include "io/Warnings.h"

#include "itkMultiThreaderBase.h"
#include "itkVersion.h"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <iostream>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
std::string
VersionLine(const Command & command)
{
  return command.Name + "-ocl version: " COMMAND_VERSION " (ITK " + Version::GetITKVersion() + ")";
}

Flags::Definitions
AllFlagsOf(const Command & command)
{
  Flags::Definitions all = command.Definitions;
  all.insert(
    all.end(),
    { { "-out", "FOLDER", "Where the results go; it is made if need be" },
      { "-loglevel", "LEVEL", "off, error, warning or info (the default)", { "off", "error", "warning", "info" } },
      { "-threads", "N", "The most CPU threads that ITK may use" },
      { "-priority", "NAME", "Has no effect, as in " + command.Name + " outside Windows" } });
  return all;
}

/** A line end in a name must not start a line that a script takes for one of the log's own. */
std::string
FormatArguments(std::vector<std::string> arguments)
{
  for (std::string & argument : arguments)
  {
    const std::string quoted = Quote(argument);
    argument = quoted.size() == argument.size() + 2 ? argument : quoted;
  }
  return Join(arguments, " ");
}

int
RunWithLog(const Command & command, const Flags & flags, const std::vector<std::string> & arguments)
{
  // The results matter more than a reader of the messages who has gone.
  std::signal(SIGPIPE, SIG_IGN);
  const auto start = std::chrono::steady_clock::now();
  Log        log(flags.Get("-loglevel"));
  int        status = EXIT_SUCCESS;
  log.Inform(VersionLine(command) + "\nArguments: " + FormatArguments(arguments));
  if (flags.Has("-priority"))
  {
    log.Inform("-priority has no effect, as in " + command.Name + " outside Windows; start the program with `nice`.");
  }
  try
  {
    PrepareProcess();
    const WarningScope warnings([&](const std::string & warning) { log.Warn(warning); });
    command.Run(flags, log);
    const auto elapsed =
      std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    log.Inform(command.Name + " has finished in " + std::to_string(elapsed.count()) + " ms.");
  }
  catch (const FolderInUseError & error)
  {
    // The log in that folder is the other run's.
    log.Fail(error.what());
    return EXIT_FAILURE;
  }
  catch (const std::exception & error)
  {
    log.Fail(DescribeError(error));
    status = EXIT_FAILURE;
  }
  log.Save(std::filesystem::path(flags.Get("-out")) / (command.Name + ".log"));
  return status;
}
} // namespace

int
Command::Main(const std::vector<std::string> & arguments) const
{
  const auto has = [&](const char * word) { return std::count(arguments.begin(), arguments.end(), word) != 0; };
  if (has("--version") || has("--extended-version"))
  {
    std::cout << VersionLine(*this) << '\n';
    return EXIT_SUCCESS;
  }
  if (has("--help") || has("-help") || has("-h"))
  {
    std::cout << Summary << "\nUsage: " << Name << "-ocl " << Usage << "\n\n"
              << Flags::FormatHelp(AllFlagsOf(*this)) << '\n'
              << Footnote << '\n';
    return EXIT_SUCCESS;
  }
  try
  {
    const Flags flags(AllFlagsOf(*this), arguments);
    if (const auto text = Print ? Print(flags) : std::nullopt)
    {
      return std::cout << *text << std::flush ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    Check(flags);
    flags.Require("-out");
    if (flags.Has("-threads"))
    {
      MultiThreaderBase::SetGlobalMaximumNumberOfThreads(flags.GetCount("-threads"));
    }
    return RunWithLog(*this, flags, arguments);
  }
  catch (const CommandLineError & error)
  {
    constexpr int badCommandLine = 2;
    std::cerr << ErrorLine(error.what() + std::string("; see --help"));
    return badCommandLine;
  }
}
} // namespace itk::ocl::apps
