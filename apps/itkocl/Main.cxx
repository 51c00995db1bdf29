// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Subcommands.h"

#include "cli/Signals.h"
#include "io/Warnings.h"

#include "itkVersion.h"

#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <cstdlib>
#include <iostream>

namespace itk::ocl::apps
{
namespace
{
void
DefineProgram(CLI::App & program)
{
  program.name("itkocl");
  program.description("Registers images, and runs ITK's image filters, on an OpenCL device.");
  program.footer(
    "ITK_OCL_DEVICE chooses the device. ITK_OCL_FALLBACK=forbid fails instead of using ITK's CPU filters.");
  program.set_version_flag("--version",
                           std::string("itkocl " ITKOCL_VERSION " (ITK ") + Version::GetITKVersion() + ")");

  AddDevicesCommand(program);
  AddAutoloadCommand(program);
  AddRegisterCommand(program);
  AddMotionCommand(program);
  AddTemplateCommand(program);
  AddSmoothCommand(program);
  AddPyramidCommand(program);
  AddResampleCommand(program);
  AddN4Command(program);
  AddMaskCommand(program);
  AddTransformCommands(program);
  AddFuseCommand(program);
  AddOverlapCommand(program);
  AddStatsCommand(program);
  AddInfoCommand(program);

  // Not a required subcommand, because CLI11 then reports a misspelt one as missing.
  program.require_subcommand(0, 1);
  program.callback([&program] {
    if (program.get_subcommands().empty())
    {
      throw CLI::RequiredError("A subcommand");
    }
  });
}
} // namespace
} // namespace itk::ocl::apps

int
main(int argc, char ** argv)
{
  using namespace itk::ocl;
  using namespace apps;
  constexpr int badCommandLine = 2;
  try
  {
    PrepareProcess();
    const io::WarningScope eachWarningOnce(io::Warn);
    CLI::App               program;
    DefineProgram(program);
    try
    {
      program.parse(argc, argv);
    }
    catch (const CLI::Success & helpOrVersion)
    {
      return program.exit(helpOrVersion);
    }
    if (std::fflush(stdout) != 0)
    {
      throw std::system_error(errno, std::generic_category(), "cannot write the standard output");
    }
    return EXIT_SUCCESS;
  }
  catch (const CLI::ParseError & error)
  {
    std::cerr << io::ErrorLine(io::DescribeError(error) + "; see --help");
    return badCommandLine;
  }
  catch (const std::exception & error)
  {
    std::cerr << io::ErrorLine(io::DescribeError(error));
    return EXIT_FAILURE;
  }
}
