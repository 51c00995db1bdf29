// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "IterationTable.h"

#include "elastix/files/Words.h"

#include <fmt/core.h>

#include <fstream>

namespace itk::ocl::apps
{
std::string
FormatIterations(const OclParameterMap & parameters, const std::vector<RegistrationStatus> & iterations, double seconds)
{
  const bool        hasTime = parameters.GetString("Optimizer") == "AdaptiveStochasticGradientDescent";
  const std::size_t parts = parameters.GetString("Registration", "") == "MultiMetricMultiResolutionRegistration"
                              ? parameters.Count("Metric")
                              : 0;
  const double      milliseconds = 1000 * seconds / static_cast<double>(iterations.size());

  // elastix sorts its columns by their titles.
  using Status = const RegistrationStatus &;
  std::map<std::string, std::function<double(Status)>> columns{
    { "2:Metric", &RegistrationStatus::metricValue },
    { hasTime ? "3b:StepSize" : "3:StepSize", &RegistrationStatus::stepSize },
    { "4:||Gradient||", &RegistrationStatus::gradientMagnitude },
    { "Time[ms]", [=](Status) { return milliseconds; } }
  };
  if (hasTime)
  {
    columns["3a:Time"] = &RegistrationStatus::time;
  }
  for (std::size_t part = 0; part < parts; ++part)
  {
    const std::string number = fmt::format("{:0{}}", part, std::to_string(parts).size());
    columns["2:Metric" + number] = [=](Status status) { return status.metricValues.at(part); };
    columns["4:||Gradient" + number + "||"] = [=](Status status) { return status.gradientMagnitudes.at(part); };
    columns["Time" + number + "[ms]"] = [=](Status) { return milliseconds / static_cast<double>(parts); };
  }

  std::string table = "1:ItNr";
  for (const auto & column : columns)
  {
    table += '\t' + column.first;
  }
  for (const RegistrationStatus & iteration : iterations)
  {
    table += '\n' + std::to_string(iteration.iteration);
    for (const auto & [title, read] : columns)
    {
      table += fmt::format("\t{:.{}f}", read(iteration), title.front() == 'T' ? 3 : 6);
    }
  }
  return table + '\n';
}

std::vector<double>
ReadMetricColumn(const std::filesystem::path & file)
{
  std::vector<double> values;
  std::ifstream       stream(file);
  for (std::string iteration, metric, rest; std::getline(stream >> iteration >> metric, rest);)
  {
    if (const auto value = elx::ParseNumber(metric))
    {
      values.push_back(*value);
    }
  }
  return values;
}
} // namespace itk::ocl::apps
