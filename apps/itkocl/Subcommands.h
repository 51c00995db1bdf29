// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_Subcommands_h
#define apps_itkocl_Subcommands_h

#include "detail/itkOclScalarTypes.h"
#include "io/HostMemory.h"
#include "io/Messages.h"

#include <CLI/App.hpp>

#include <optional>

namespace itk::ocl::apps
{
void
AddAutoloadCommand(CLI::App & program);

void
AddDevicesCommand(CLI::App & program);

void
AddFuseCommand(CLI::App & program);

void
AddInfoCommand(CLI::App & program);

void
AddMaskCommand(CLI::App & program);

void
AddMotionCommand(CLI::App & program);

void
AddN4Command(CLI::App & program);

void
AddOverlapCommand(CLI::App & program);

void
AddPyramidCommand(CLI::App & program);

void
AddRegisterCommand(CLI::App & program);

void
AddResampleCommand(CLI::App & program);

void
AddSmoothCommand(CLI::App & program);

void
AddStatsCommand(CLI::App & program);

void
AddTemplateCommand(CLI::App & program);

/** invert, compose, points and jacobian. */
void
AddTransformCommands(CLI::App & program);

/** An argument, or an option if the name starts with a dash. */
template <typename TNames>
CLI::Option *
AddFileOption(CLI::App & command, const std::string & name, TNames & names, const std::string & help)
{
  const auto requireName = [](const std::string & text) { return text.empty() ? "give the name of a file" : ""; };
  return command.add_option(name, names, help)->type_name(name[0] == '-' ? "FILE" : "")->check(requireName);
}

inline void
AddInputArgument(CLI::App & command, std::string & input)
{
  command.add_option("IN", input, "An image of 1 to 4 dimensions in any format that ITK reads, or a DICOM folder")
    ->type_name("")
    ->required();
}

inline void
AddPixelTypeOption(CLI::App & command, std::optional<ScalarType> & type, const std::string & defaultType)
{
  std::string names;
  for (const ScalarType choice : GetNumericTypes())
  {
    names += (names.empty() ? "" : ", ") + std::string(InfoOf(choice).name);
  }
  const auto parse = [&type, names](const std::string & name) {
    type = FindScalarType(name);
    if (!type)
    {
      throw CLI::ValidationError("--pixel-type", io::Quote(name) + " is not a pixel type; choose one of " + names);
    }
  };
  command
    .add_option_function<std::string>(
      "--pixel-type", parse, "The output's type: " + names + ". Default: " + defaultType)
    ->type_name("TYPE");
}

inline void
AddCsvFlag(CLI::App & command, bool & isCsv)
{
  command.add_flag("--csv", isCsv, "Print comma-separated values with all their digits, in place of a table");
}

inline void
AddHostMemoryOption(CLI::App & command, std::optional<double> & bytes)
{
  const auto parse = [&bytes](const std::string & size) {
    bytes = io::ParseByteCount(size);
    if (!bytes)
    {
      throw CLI::ValidationError("--host-memory", "give a size above 0, such as 512M or 1.5G");
    }
  };
  command
    .add_option_function<std::string>(
      "--host-memory", parse, "A job that needs more runs in pieces. Default: half of what is available")
    ->type_name("SIZE");
}
} // namespace itk::ocl::apps

#endif
