// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// An optimizer's unit: steps of a set length, which shrinks whenever the gradient turns back. It follows Collect().
//
// `turn` is the iteration, its row and the row before. `rules` is the first length, the least, the factor that shrinks
// it, and the least gradient. The state is the length and, in z, 1 or 2 once either least is reached.
GROUP_KERNEL void
StepRegularly(int4                 turn,
              int4                 layout,
              global Real4 *       rows,
              global const Real4 * gradient,
              global Real4 *       parameters,
              Real4                rules)
{
  local Real4 scratch[GROUP];
  const Real2 products = SumParts(turn.y, layout, rows, scratch);
  const Real4 before = turn.x == 0 ? (Real4)(rules.x, 0, 0, 0) : ROW(turn.z)[0];
  const Real  magnitude = sqrt(products.x);
  const Real  step = before.x * (products.y < 0 ? rules.z : 1);

  bool isValid = true;
  for (int metric = 0; metric < layout.x; ++metric)
  {
    isValid &= !isnan(ROW(turn.y)[1 + metric].x);
  }
  const Real stop = before.z != 0 || !isValid ? before.z : magnitude <= rules.w ? 1 : step < rules.y ? 2 : 0;
  if (stop == 0 && isValid)
  {
    FOR_FOURS(four)
    {
      parameters[four] -= step / magnitude * gradient[four];
    }
  }
  if (get_global_id(0) == 0)
  {
    ROW(turn.y)[0] = (Real4)(step, 0, stop, 0);
  }
}
