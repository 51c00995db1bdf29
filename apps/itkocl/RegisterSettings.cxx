// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "RegisterSettings.h"

#include "QualityFile.h"
#include "io/Messages.h"

#include <fmt/format.h>

namespace itk::ocl::apps
{
using namespace io;

std::string
Describe(const RegisterSettings & settings)
{
  const DenseOptions & options = settings.Options;
  return fmt::format("register --model {} --metric {} --smoothness {} --effort {} --weights {} --format {}{}\n",
                     ModelNames.at(static_cast<std::size_t>(options.model)),
                     MetricNames.at(static_cast<std::size_t>(options.metric)),
                     options.smoothness,
                     options.effort,
                     fmt::join(options.channelWeights, ","),
                     Quote(settings.Format),
                     settings.VotesOnLabels ? " with votes on labels" : "");
}

std::string
ParseFormat(std::string format)
{
  format.erase(0, format.find_first_not_of('.'));
  if (format.empty() || format.find('/') < format.size() - 1)
  {
    throw CLI::ValidationError("--format", "give an extension, such as nii.gz, mha or nrrd");
  }
  return format;
}

void
SettingOptions::AddTo(CLI::App & command)
{
  DenseOptions & dense = m_Settings.Options;
  command.add_option("--format", m_Settings.Format, "Of the images and fields. Default: nii.gz")->type_name("EXT");
  command.add_option("--model", m_Model, "The last stage. Default: dense")
    ->type_name("NAME")
    ->check(CLI::IsMember(ModelNames));
  command
    .add_option("--metric", m_Metric, "Of the dense stage; mi and mind suit different contrasts. Default: correlation")
    ->type_name("NAME")
    ->check(CLI::IsMember(MetricNames));
  command.add_option("--smoothness", dense.smoothness, "From 0.1 to 10; more gives a smoother deformation. Default: 1")
    ->type_name("S");
  command.add_option("--effort", dense.effort, "Multiplies the iterations; below 0.5 it also saves memory. Default: 1")
    ->type_name("E");
  command.add_option("--weights", dense.channelWeights, "One for each channel. Default: all alike")
    ->type_name("W,W")
    ->delimiter(',')
    ->allow_extra_args(false);
}

RegisterSettings
SettingOptions::Parse() const
{
  const auto placeOf = [](const auto & names, const std::string & name) {
    return std::find(names.begin(), names.end(), name) - names.begin();
  };
  RegisterSettings settings = m_Settings;
  settings.Options.model = static_cast<OclRegistrationModel>(placeOf(ModelNames, m_Model));
  settings.Options.metric = static_cast<OclDenseMetric>(placeOf(MetricNames, m_Metric));
  settings.Format = ParseFormat(settings.Format);
  try
  {
    RequireValid(settings.Options);
  }
  catch (const ExceptionObject & error)
  {
    throw CLI::ValidationError(DescribeError(error));
  }
  return settings;
}
} // namespace itk::ocl::apps
