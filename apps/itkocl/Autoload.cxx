// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Subcommands.h"

#include "itkVersion.h"

#include <filesystem>
#include <iostream>

namespace itk::ocl::apps
{
namespace
{
/** Found from the program's own place, because an installed tree may have been moved. */
std::filesystem::path
PluginFile()
{
  std::error_code             error;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", error);
  return ((error ? ITKOCL_INSTALL_FOLDER : program.parent_path()) /
          "../lib/OclImaging/autoload/OclImagingAutoload" ITKOCL_PLUGIN_SUFFIX)
    .lexically_normal();
}

std::string
QuoteForShell(const std::string & text)
{
  std::string quoted = "'";
  for (const char letter : text)
  {
    quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  }
  return quoted + '\'';
}

void
PrintAutoloadSetting()
{
  const std::filesystem::path plugin = PluginFile();
  if (!std::filesystem::exists(plugin))
  {
    throw std::runtime_error(
      "There is no plug-in at " + plugin.string() +
      ". Build with OclImaging_BUILD_FACTORIES on, and with shared libraries for ITK and OclImaging.");
  }
  std::cout << "export ITK_AUTOLOAD_PATH=" << QuoteForShell(plugin.parent_path().string())
            << "${ITK_AUTOLOAD_PATH:+:$ITK_AUTOLOAD_PATH}\n"
            << "# Fits programs that use the shared libraries of ITK " ITK_VERSION_STRING " (built with "
            << Version::GetITKVersion() << "). Others ignore it.\n";
}
} // namespace

void
AddAutoloadCommand(CLI::App & program)
{
  program.add_subcommand("autoload", "Print the setting that speeds up unmodified ITK programs, and the ITK it fits")
    ->callback(PrintAutoloadSetting);
}
} // namespace itk::ocl::apps
