// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/optimizers/RegularStep.h"

#include "KernelSources.h"
#include "registration/OptionError.h"
#include "registration/optimizers/Iterate.h"

namespace itk::ocl::reg
{
namespace
{
#include "kernels/registration/optimizers/RegularStepConstants.cl"
} // namespace

Optimizer
RegularStepDescent(const RegularStepOptions & options)
{
  RequirePositive("the first step", options.firstStep);
  RequireInRange("the relaxation", options.relaxation, 0, 1);
  OptimizerConstants constants{};
  constants.firstStep = options.firstStep;
  constants.leastStep = options.leastStep;
  constants.relaxation = options.relaxation;
  constants.leastGradient = options.leastGradient;

  const auto run = [constants, iterations = options.iterations](Cost & cost, const Monitor & monitor) {
    const Volume gradient = cost.MakeVector();
    Kernel kernel = cost.MakeKernel("StepRegularly", std::string(kernels::RegularStepConstants) + kernels::RegularStep);
    kernel.SetArguments(LoggedIteration{});
    cost.AddLogArguments(kernel);
    kernel.AddArguments(gradient, cost.GetContext().parameters, constants);
    const int stopCode = Iterate(cost, monitor, iterations, [&](const LoggedIteration & iteration) {
      cost.Evaluate({});
      cost.Collect(iteration.row, gradient, gradient);
      kernel.SetArguments(iteration);
      cost.Launch(kernel);
    });
    return stopCode == GradientIsSmall ? OptimizerResult{ "Minimum gradient magnitude has been reached" }
           : stopCode == StepIsSmall   ? OptimizerResult{ "Minimum step size has been reached" }
                                       : OptimizerResult();
  };
  return { options.iterations, run, 1, {}, true };
}
} // namespace itk::ocl::reg
