// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// An optimizer's unit: steps of a / (A + t + 1)^alpha. The time t grows by a sigmoid of minus the product of the last
// two gradients (Klein et al., 2009), or by a constant.
INLINE OptimizerState
ChooseDescentStep(LoggedIteration    iteration,
                  CostLayout         layout,
                  global LogEntry *  rows,
                  OptimizerConstants constants,
                  local Real4 *      scratch)
{
  const Real agreement = SumParts(iteration.previousRow, layout, rows, scratch).product;
  const Real least = constants.sigmoidMin;
  const Real most = constants.sigmoidMax;
  const Real timeStep = constants.sigmoidScale > 0
                          ? least + (most - least) / (1 - most / least * exp(agreement / constants.sigmoidScale))
                          : constants.timeStep;
  const Real time =
    iteration.number == 0 ? constants.initialTime : fmax(STATE_OF(iteration.previousRow).time + timeStep, 0);
  const OptimizerState state = { constants.a * exp(-constants.alpha * log(constants.offset + time + 1)), time, 0 };
  return state;
}

INLINE void
TakeDescentStep(int             group,
                LoggedIteration iteration,
                OptimizerState  state,
                GRADIENT_PARAMETERS,
                global Real4 *     gradient,
                global Real4 *     parameters,
                global Real4 *     mean,
                OptimizerConstants constants,
                local Real4 *      scratch)
{
  CollectAndMove(group, iteration.row, GRADIENT_ARGUMENTS, gradient, gradient, parameters, state.stepSize, scratch);
  if (iteration.number >= constants.firstAveraged)
  {
    const Real share = 1.0f / (iteration.number + 1 - constants.firstAveraged);
    FOR_QUADS_OF(group, quadIndex)
    {
      mean[quadIndex] = mix(mean[quadIndex], parameters[quadIndex], share);
    }
  }
  if (group == 0 && get_local_id(0) == 0)
  {
    STATE_OF(iteration.row) = state;
  }
}
