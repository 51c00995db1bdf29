// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Work groups that wait for each other within one launch.
//
// The groups take numbered tasks in order, and a task waits only for tasks before it. Those are with groups that run
// already, so the launch ends however few the device holds at a time.

// OpenCL 1.2 promises no order of memory between groups. Without these instructions, the launch has only one group.
#if HAS_DEVICE_FENCE
INLINE void
IncrementAfterStores(volatile global int * count)
{
  __asm__ volatile("red.release.gpu.global.add.s32 [%0], 1;" : : "l"(count) : "memory");
}

INLINE int
ReadBeforeLoads(volatile global int * count)
{
  int value;
  __asm__ volatile("ld.acquire.gpu.global.s32 %0, [%1];" : "=r"(value) : "l"(count) : "memory");
  return value;
}
#else
#  define IncrementAfterStores(count) atomic_inc(count)
#  define ReadBeforeLoads(count) (*(count))
#endif

// All items call the functions below.
INLINE int
TakeTask(volatile global TaskCounts * counts, local int * shared)
{
  // This need not be the item that waits for the last task's stores.
  if (get_local_id(0) == GROUP - 1)
  {
    *shared = atomic_inc(&counts->taken);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return *shared;
}

// Afterwards the group sees what the first so many tasks wrote. Only finished tasks are counted, so every later task
// must wait for those too.
INLINE void
AwaitTasks(volatile global TaskCounts * counts, int count)
{
  // The second kind of read empties a cache that other groups share, so it starts only near the end.
  const int tasksAboutToFinish = 64;
  while (get_local_id(0) == 0 && counts->done < count - tasksAboutToFinish)
  {}
  while (get_local_id(0) == 0 && ReadBeforeLoads(&counts->done) < count)
  {}
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

INLINE void
FinishTask(volatile global TaskCounts * counts)
{
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (get_local_id(0) == 0)
  {
    IncrementAfterStores(&counts->done);
  }
}
