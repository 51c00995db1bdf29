// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Many iterations of GradientDescent.cl on one term, in one launch.
//
// A task is what one work group would do in a launch of Measure, Differentiate or Descend. The passes follow each
// other, and each has too few samples to fill a GPU. A task therefore does what it can before it waits.

// Runs the statement that follows for each of this group's tasks before `end`.
#define FOR_TASKS_BEFORE(end) for (; task < (end); FinishTask(counts), task = TakeTask(counts, &sharedTask))

INLINE void
SelectTask(MetricInputs * inputs, FusedRun run, int step, int group)
{
  inputs->group = group;
  // The last has no samples, and so has time for the term's value.
  inputs->groupCount = run.batchCount + 1;
  inputs->sampling.random.number += run.usesNewSamples ? step : 0;
  inputs->sampling.statisticsBuffer ^= step & 1;
}

// No buffer that a task writes is restricted, so that no read of it is kept from an earlier task.
GROUP_KERNEL void
DescendFused(SAMPLE_PARAMETERS,
             global Real *      parameters,
             global long *      buffers,
             int                bufferSize,
             global Sample *    mapped,
             CostLayout         layout,
             global long4 *     sums,
             global TermValue * termValues,
             global const Real4 * restrict scales,
             global LogEntry *            rows,
             global Real4 *               gradient,
             global Real4 *               mean,
             OptimizerConstants           optimizer,
             FusedRun                     run,
             volatile global TaskCounts * counts)
{
  local Sample                samples[LargestBatch];
  local MemoryToMeasure       toMeasure;
  local MemoryToDifferentiate toDifferentiate;
  local int                   sharedTask;
  const SampleStore           store = { samples, mapped };
  int                         task = TakeTask(counts, &sharedTask);
  for (int step = 0; step < run.count; ++step)
  {
    const int firstToMeasure = step * (2 * run.batchCount + 1 + layout.groupCount);
    const int firstToDifferentiate = firstToMeasure + run.batchCount;
    const int firstToDescend = firstToDifferentiate + run.batchCount + 1;
    FOR_TASKS_BEFORE(firstToDifferentiate)
    {
      // The transform of these is stale, and drawing does not use it.
      MetricInputs early = METRIC_INPUTS;
      SelectTask(&early, run, step, task - firstToMeasure);
      const Batch batch = EnterBatch(&early, early.group * sampling.batchSize);
      FOR_GROUP(slot, batch.count)
      {
        samples[slot] = DrawSample(&early, batch.first + slot);
      }
      AwaitTasks(counts, firstToMeasure);
      MetricInputs inputs = METRIC_INPUTS;
      SelectTask(&inputs, run, step, task - firstToMeasure);
      MeasureSamples(&inputs, store, buffers, bufferSize, &toMeasure);
    }

    FOR_TASKS_BEFORE(firstToDescend)
    {
      AwaitTasks(counts, firstToDifferentiate);
      MetricInputs inputs = METRIC_INPUTS;
      SelectTask(&inputs, run, step, task - firstToDifferentiate);
      // The last items load these while the first summarize.
      const Batch batch = EnterBatch(&inputs, inputs.group * sampling.batchSize);
      for (int slot = GROUP - 1 - get_local_id(0); slot < batch.count; slot += GROUP)
      {
        samples[slot] = mapped[batch.first + slot];
      }
      DifferentiateSamples(
        &inputs, store, buffers, bufferSize, layout, 0, (global long *)sums, termValues, &toDifferentiate);
    }

    const int             row = run.first.row + step;
    const LoggedIteration iteration = { run.first.number + step, row, step == 0 ? run.first.previousRow : row - 1 };
    FOR_TASKS_BEFORE(firstToDescend + layout.groupCount)
    {
      local Real4 * const scratch = toDifferentiate.scratch;
      AwaitTasks(counts, firstToMeasure);
      const OptimizerState state = ChooseDescentStep(iteration, layout, rows, optimizer, scratch);
      AwaitTasks(counts, firstToDescend);
      TakeDescentStep(task - firstToDescend,
                      iteration,
                      state,
                      GRADIENT_ARGUMENTS,
                      gradient,
                      (global Real4 *)parameters,
                      mean,
                      optimizer,
                      scratch);
    }
  }
}
