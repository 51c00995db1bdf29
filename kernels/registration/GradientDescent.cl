// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// An optimizer's unit: steps of a / (A + t + 1)^alpha. The time t grows by a sigmoid of minus the product of the last
// two gradients (Klein et al., 2009), or by a constant if the sigmoid has no width.
//
// `turn` is the iteration, its row and the row before. `gain` is a, A, alpha and the first time. `sigmoid` is its
// least and greatest value, its width, and the constant. The state is the step and the time.
GROUP_KERNEL void
Descend(int4 turn, GRADIENT_PARAMETERS, global Real4 * gradient, global Real4 * parameters, Real4 gain, Real4 sigmoid)
{
  local Real4 scratch[GROUP];
  const Real  agreement = SumParts(turn.z, layout, rows, scratch).y;
  const Real  lapse = sigmoid.z > 0
                        ? sigmoid.x + (sigmoid.y - sigmoid.x) / (1 - sigmoid.y / sigmoid.x * exp(agreement / sigmoid.z))
                        : sigmoid.w;
  const Real  time = turn.x == 0 ? gain.w : fmax(ROW(turn.z)[0].y + lapse, 0);
  const Real  step = gain.x * exp(-gain.z * log(gain.y + time + 1));
  CollectAndMove(turn.y, GRADIENT_ARGUMENTS, gradient, gradient, parameters, step, scratch);
  if (get_global_id(0) == 0)
  {
    ROW(turn.y)[0] = (Real4)(step, time, 0, 0);
  }
}
