// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "KernelSources.h"
#include "registration/Optimizer.h"

#include <cmath>

namespace itk::ocl::reg
{
Optimizer
ReadRegularStep(const Options & options, const Inputs &, const TransformModel::Shape &)
{
  const double    halving = std::exp2(-static_cast<double>(options.GetPosition()));
  const int       iterations = options.Integer("MaximumNumberOfIterations", 500, 0);
  const cl_float4 rules = ToFloat4({ options.Positive("MaximumStepLength", 16 * halving),
                                     options.Number("MinimumStepLength", 0.5 * halving, 0),
                                     options.Number("RelaxationFactor", 0.5, 0, 1),
                                     options.Number("MinimumGradientMagnitude", 1e-8, 0) });

  // As in elastix, the samples stay the same throughout the level.
  const auto run = [=](Cost & cost, const Monitor & monitor) -> std::string {
    const Volume gradient = cost.MakeVector();
    Kernel       kernel = cost.MakeKernel("StepRegularly", kernels::RegularStep);
    kernel.SetArguments(cl_int4{});
    cost.AddLogArguments(kernel);
    kernel.AddArguments(gradient, cost.GetSetting().parameters, rules);
    const cl_float4 state = Iterate(cost, monitor, iterations, [&](cl_int4 turn) {
      cost.Evaluate({});
      cost.Collect(turn.s[1], gradient, gradient);
      kernel.SetArguments(turn);
      cost.Launch(kernel);
    });
    return state.s[2] == 0   ? AllIterationsDone
           : state.s[2] == 1 ? "Minimum gradient magnitude has been reached"
                             : "Minimum step size has been reached";
  };
  return { iterations, 1, 0, run, true };
}
} // namespace itk::ocl::reg
