// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "IterationTable.h"

#include <fmt/core.h>

namespace itk::ocl::apps
{
std::string
FormatIterations(const OclParameterMap & parameters, const std::vector<RegistrationStatus> & iterations, double seconds)
{
  const bool        hasTime = parameters.GetString("Optimizer") == "AdaptiveStochasticGradientDescent";
  const std::size_t parts = parameters.GetString("Registration", "") == "MultiMetricMultiResolutionRegistration"
                              ? parameters.Count("Metric")
                              : 0;

  std::string table = "1:ItNr\t2:Metric";
  for (std::size_t part = 0; part < parts; ++part)
  {
    table += "\t2:Metric" + std::to_string(part);
  }
  table += hasTime ? "\t3a:Time\t3b:StepSize" : "\t3:StepSize";
  table += "\t4:||Gradient||\tTime[ms]\n";

  const auto add = [&table](double number, int decimals = 6) { table += fmt::format("\t{:.{}f}", number, decimals); };
  for (const RegistrationStatus & iteration : iterations)
  {
    table += std::to_string(iteration.iteration);
    add(iteration.metricValue);
    for (std::size_t part = 0; part < parts; ++part)
    {
      add(iteration.metricValues[part]);
    }
    if (hasTime)
    {
      add(iteration.time);
    }
    add(iteration.stepSize);
    add(iteration.gradientMagnitude);
    add(1000 * seconds / static_cast<double>(iterations.size()), 3);
    table += '\n';
  }
  return table;
}
} // namespace itk::ocl::apps
