// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Sums that do not depend on the order in which work items run.
//
// GROUP: the size of every work group, a power of two. On a CPU it is 1, and an item loops over a group's work.
// SHARES_SUMS: whether groups share the copies of a derivative, as on a GPU. Otherwise each has a copy, and one item.

// For a loop that seldom repeats, and unrolled would only take longer to compile.
#define NO_UNROLL _Pragma("unroll 1")

#define FOR_GROUP(index, count) for (int index = get_local_id(0); index < (count); index += GROUP)

// Over all groups. Each takes neighbouring indices, so that two cores share no line of the cache.
#define FOR_OWN(index, count)                                             \
  for (int share = ((count) + get_num_groups(0) - 1) / get_num_groups(0), \
           index = get_group_id(0) * share + get_local_id(0);             \
       index < min((count), (int)(get_group_id(0) + 1) * share);          \
       index += GROUP)

#define GROUP_KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))

// Every item must call this, and every item gets the result. Two rounds wait less than one for each halving.
INLINE Real4
SumOverGroup(Real4 value, local Real4 * scratch)
{
#if GROUP > 1
  const int item = get_local_id(0);
  const int columns = GROUP > 16 ? 16 : GROUP / 2;
  scratch[item] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < columns)
  {
    UNROLL for (int other = columns; other < GROUP; other += columns)
    {
      value += scratch[item + other];
    }
    scratch[item] = value;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  value = 0;
  UNROLL for (int column = 0; column < columns; ++column)
  {
    value += scratch[column];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return value;
}

// A CPU that imitates a GPU takes the second form, so that tests reach it.
#if defined(cl_khr_int64_base_atomics) && (IS_GPU || !SHARES_SUMS)
#  pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

void
AddAtomically(global long * sum, long amount)
{
  atom_add(sum, amount);
}
#else
void
AddAtomically(global long * sum, long amount)
{
  global uint * const halves = (global uint *)sum;
  const uint          before = atomic_add(halves, (uint)amount);
  const uint          high = (uint)(amount >> 32) + (before + (uint)amount < before ? 1 : 0);
  if (high != 0)
  {
    atomic_add(halves + 1, high);
  }
}
#endif

void
AddToDerivative(global long * sum, Real amount)
{
#if SHARES_SUMS
  AddAtomically(sum, (long)amount);
#else
  *sum += (long)amount;
#endif
}
