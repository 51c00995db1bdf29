// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A step of GradientDescent.cl as a launch.
GROUP_KERNEL void
Descend(LoggedIteration iteration,
        GRADIENT_PARAMETERS,
        global Real4 *     gradient,
        global Real4 *     parameters,
        global Real4 *     mean,
        OptimizerConstants constants)
{
  local Real4          scratch[GROUP];
  const OptimizerState state = ChooseDescentStep(iteration, layout, rows, constants, scratch);
  TakeDescentStep(
    get_group_id(0), iteration, state, GRADIENT_ARGUMENTS, gradient, parameters, mean, constants, scratch);
}
