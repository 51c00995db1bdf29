// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// An optimizer's unit: steps of a set length, which shrinks whenever the gradient reverses. It follows Collect().
GROUP_KERNEL void
StepRegularly(LoggedIteration      iteration,
              CostLayout           layout,
              global LogEntry *    rows,
              global const Real4 * gradient,
              global Real4 *       parameters,
              OptimizerConstants   constants)
{
  local Real4       scratch[GROUP];
  const DotProducts products = SumParts(iteration.row, layout, rows, scratch);
  const Real        magnitude = sqrt(products.square);
  OptimizerState    state = { constants.firstStep, 0, 0 };
  if (iteration.number > 0)
  {
    state = STATE_OF(iteration.previousRow);
  }
  state.stepSize *= products.product < 0 ? constants.relaxation : 1;

  bool isValid = true;
  for (int term = 0; term < layout.termCount; ++term)
  {
    isValid &= !isnan(TERMS_OF(iteration.row)[term].term.value);
  }
  if (state.stopCode == 0 && isValid)
  {
    state.stopCode = magnitude <= constants.leastGradient   ? GradientIsSmall
                     : state.stepSize < constants.leastStep ? StepIsSmall
                                                            : 0;
  }
  if (state.stopCode == 0 && isValid)
  {
    FOR_QUADS(quadIndex)
    {
      parameters[quadIndex] -= state.stepSize / magnitude * gradient[quadIndex];
    }
  }
  if (get_global_id(0) == 0)
  {
    STATE_OF(iteration.row) = state;
  }
}
