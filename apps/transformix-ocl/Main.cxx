// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Transformix.h"

#include "common/Messages.h"

#include "itkMultiThreaderBase.h"
#include "itkVersion.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <iostream>

namespace itk::ocl::apps
{
namespace
{
const Flags::Definitions definitions{
  { "-tp", "FILE", "The transform parameter file, as text or TOML" },
  { "-out", "FOLDER", "Where the results go; it is made if need be" },
  { "-in", "IMAGE", "Resamples the moving image: result.*" },
  { "-def", "FILE|all", "Maps points of the fixed image: outputpoints.txt or .vtk; or all: deformationField.*" },
  { "-ipp", "FILE", "" },
  { "-jac", "all", "The determinant of the spatial Jacobian: spatialJacobian.*", { "all" } },
  { "-jacmat", "all", "The spatial Jacobian: fullSpatialJacobian.*", { "all" } },
  { "-definv", "FILE", "Maps points of the moving image back to the fixed image: inversepoints.txt" },
  { "-export", "NAME.h5", "Converts the chain to one ITK transform file, .h5 or .tfm, in the output folder" },
  { "-loglevel", "LEVEL", "off, error, warning or info (the default)", { "off", "error", "warning", "info" } },
  { "-threads", "N", "The most CPU threads that ITK may use" },
  { "-priority", "NAME", "Has no effect, as in transformix outside Windows" }
};

std::string
VersionLine()
{
  return std::string("transformix-ocl version: " TRANSFORMIX_VERSION " (ITK ") + Version::GetITKVersion() + ")";
}

std::string
HelpText()
{
  return "Applies the result of an elastix registration on an OpenCL device.\n"
         "Usage: transformix-ocl -tp FILE -out FOLDER [-in IMAGE] [FLAG VALUE]...\n\n" +
         Flags::FormatHelp(definitions) +
         "\nITK_OCL_DEVICE chooses the device. ITK_OCL_FALLBACK=forbid fails instead of using ITK's CPU filters.";
}

void
RequireComplete(const Flags & flags)
{
  for (const std::string name : { "-tp", "-out" })
  {
    if (!flags.Has(name))
    {
      throw CommandLineError(name + " is required");
    }
  }
  const std::vector<std::string> tasks{ "-in", "-def", "-ipp", "-jac", "-jacmat", "-definv", "-export" };
  if (std::none_of(tasks.begin(), tasks.end(), [&](const std::string & name) { return flags.Has(name); }))
  {
    throw CommandLineError("there is nothing to do; give -in, -def, -jac, -jacmat, -definv or -export");
  }
  if (flags.Has("-def") && flags.Has("-ipp"))
  {
    throw CommandLineError("-ipp is the old name of -def; give only one");
  }
  const std::filesystem::path exported = flags.Get("-export");
  const std::string           extension = exported.extension();
  if (flags.Has("-export") && (exported.has_parent_path() || (extension != ".h5" && extension != ".tfm")))
  {
    throw CommandLineError("-export must be followed by a name that ends in .h5 or .tfm, with no folder");
  }
}

void
LimitThreads(const std::string & text)
{
  ThreadIdType       count = 0;
  const char * const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, count).ptr != end || count == 0)
  {
    throw CommandLineError("-threads must be followed by a whole number above 0");
  }
  MultiThreaderBase::SetGlobalMaximumNumberOfThreads(count);
}

int
RunWithLog(const Flags & flags, const std::vector<std::string> & arguments)
{
  const auto start = std::chrono::steady_clock::now();
  Log        log(flags.Get("-loglevel"));
  int        status = EXIT_SUCCESS;
  log.Inform(VersionLine() + "\nArguments: " + Join(arguments, " "));
  try
  {
    RunTransformix(flags, log);
    const auto elapsed =
      std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    log.Inform("transformix has finished in " + std::to_string(elapsed.count()) + " ms.");
  }
  catch (const std::exception & error)
  {
    log.Fail(DescribeError(error));
    status = EXIT_FAILURE;
  }
  log.Save(std::filesystem::path(flags.Get("-out")) / "transformix.log");
  return status;
}

int
Main(const std::vector<std::string> & arguments)
{
  const auto has = [&](const char * word) { return std::count(arguments.begin(), arguments.end(), word) != 0; };
  if (has("--help") || has("-help") || has("-h") || has("--version"))
  {
    std::cout << (has("--version") ? VersionLine() : HelpText()) << '\n';
    return EXIT_SUCCESS;
  }
  try
  {
    const Flags flags(definitions, arguments);
    RequireComplete(flags);
    if (flags.Has("-threads"))
    {
      LimitThreads(flags.Get("-threads"));
    }
    return RunWithLog(flags, arguments);
  }
  catch (const CommandLineError & error)
  {
    constexpr int badCommandLine = 2;
    std::cerr << ErrorLine(error.what() + std::string("; see --help"));
    return badCommandLine;
  }
}
} // namespace
} // namespace itk::ocl::apps

int
main(int argc, char ** argv)
{
  return itk::ocl::apps::Main({ argv + 1, argv + argc });
}
