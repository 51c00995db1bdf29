// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_RunProgram_h
#define apps_common_RunProgram_h

#include "common/Messages.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <cstdlib>
#include <iostream>

namespace itk::ocl::apps
{
/** The body of main(): `define` sets up the options and callbacks, and any error becomes one line on stderr.
 *
 * Returns 0, 1 for a failure, or 2 for a bad command line.
 */
inline int
RunProgram(void (*define)(CLI::App &), int argc, char ** argv)
{
  constexpr int badCommandLine = 2;
  try
  {
    CLI::App program;
    define(program);
    try
    {
      program.parse(argc, argv);
    }
    catch (const CLI::Success & helpOrVersion)
    {
      return program.exit(helpOrVersion);
    }
    return EXIT_SUCCESS;
  }
  catch (const CLI::ParseError & error)
  {
    std::cerr << ErrorLine(DescribeError(error) + "; see --help");
    return badCommandLine;
  }
  catch (const std::exception & error)
  {
    std::cerr << ErrorLine(DescribeError(error));
    return EXIT_FAILURE;
  }
}
} // namespace itk::ocl::apps

#endif
