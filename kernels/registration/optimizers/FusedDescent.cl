// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Many iterations of GradientDescent.cl on one term, in one launch.
//
// A task is what one work group would do in a launch of Measure, Differentiate or Descend. The groups take the tasks in
// order, and start one when those of all earlier launches are done. A group thus waits only for groups that are running
// already, however few the device holds at a time.

// OpenCL 1.2 promises no order of memory between groups. Without this instruction, the launch has only one group.
#if HAS_DEVICE_FENCE
#  define FENCE_DEVICE() __asm__ volatile("fence.acq_rel.gpu;" ::: "memory")
#else
#  define FENCE_DEVICE()
#endif

// All items call this. It reports the group's last task, if any, and returns the number of its next once that may
// start.
INLINE int
AwaitTask(volatile global TaskCounts * counts, bool reports, FusedRun run, int tasksPerIteration, local int * shared)
{
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (get_local_id(0) == 0)
  {
    if (reports)
    {
      FENCE_DEVICE();
      atomic_inc(&counts->done);
    }
    const int task = *shared = atomic_inc(&counts->taken);
    const int within = task % tasksPerIteration;
    const int earlier = task - within + min(within / run.sampleGroups, 2) * run.sampleGroups;
    while (task < run.count * tasksPerIteration && counts->done < earlier)
    {}
    FENCE_DEVICE();
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return *shared;
}

// Runs the statement that follows for each of this group's tasks among so many from `first` on.
#define FOR_TASKS(first, count) \
  for (; task < (first) + (count); task = AwaitTask(counts, true, run, tasksPerIteration, &sharedTask))

INLINE void
SelectTask(MetricInputs * inputs, FusedRun run, int step, int group)
{
  inputs->group = group;
  inputs->groupCount = run.sampleGroups;
  inputs->sampling.random.number += run.usesNewSamples ? step : 0;
  inputs->sampling.statisticsBuffer ^= step & 1;
}

// No buffer that a task writes is restricted, so that no read of it is kept from an earlier task.
GROUP_KERNEL void
DescendFused(SAMPLE_PARAMETERS,
             global Real *      parameters,
             global long *      buffers,
             int                bufferSize,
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
  local TotalsByItem    byItem[COUNTS + MOMENTS];
  local SAMPLE_GRADIENT gradients[LargestBatch];
  local Real            shared[SHARED_REALS];
  local Real4           scratch[GROUP];
  local int             sharedTask;
  const int             tasksPerIteration = 2 * run.sampleGroups + layout.groupCount;
  int                   task = AwaitTask(counts, false, run, tasksPerIteration, &sharedTask);
  for (int step = 0; step < run.count; ++step)
  {
    int first = step * tasksPerIteration;
    FOR_TASKS(first, run.sampleGroups)
    {
      MetricInputs inputs = METRIC_INPUTS;
      SelectTask(&inputs, run, step, task - first);
      MeasureSamples(&inputs, buffers, bufferSize, byItem);
    }

    first += run.sampleGroups;
    FOR_TASKS(first, run.sampleGroups)
    {
      MetricInputs inputs = METRIC_INPUTS;
      SelectTask(&inputs, run, step, task - first);
      DifferentiateSamples(
        &inputs, buffers, bufferSize, layout, 0, (global long *)sums, termValues, gradients, shared, scratch);
    }

    first += run.sampleGroups;
    const int             row = run.first.row + step;
    const LoggedIteration iteration = { run.first.number + step, row, step == 0 ? run.first.previousRow : row - 1 };
    FOR_TASKS(first, layout.groupCount)
    {
      TakeDescentStep(
        task - first, iteration, GRADIENT_ARGUMENTS, gradient, (global Real4 *)parameters, mean, optimizer, scratch);
    }
  }
}
