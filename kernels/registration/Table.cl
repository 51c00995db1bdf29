// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Additions to a table of sums that all work groups share, such as a histogram.
//
// Additions to one entry wait for each other, and half of an image may be background. A GPU's group therefore adds up
// in local memory first, where an entry gets the slot of its number unless another has taken that.

#define NO_ENTRY (-1)

typedef struct
{
  int  entries[GROUP];
  uint lowHalves[GROUP];
  int  highHalves[GROUP];
} TableSlots;

typedef struct
{
  global long *      sums;
  local TableSlots * slots;
} Table;

// All items call this, and FinishTable() after a barrier.
INLINE Table
StartTable(global long * sums, local TableSlots * slots)
{
  const int slot = get_local_id(0);
  slots->entries[slot] = NO_ENTRY;
  slots->lowHalves[slot] = 0;
  slots->highHalves[slot] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const Table table = { sums, slots };
  return table;
}

INLINE void
AddToTable(Table table, int entry, int amount)
{
  const uint slot = (uint)entry % GROUP;
  const int  owner = SHARES_SUMS ? atomic_cmpxchg(table.slots->entries + slot, NO_ENTRY, entry) : NO_ENTRY;
  if (!SHARES_SUMS || (owner != NO_ENTRY && owner != entry))
  {
    AddAtomically(table.sums + entry, amount);
    return;
  }
  const uint before = atomic_add(table.slots->lowHalves + slot, (uint)amount);
  const int  high = (before + (uint)amount < before ? 1 : 0) - (amount < 0 ? 1 : 0);
  if (high != 0)
  {
    atomic_add(table.slots->highHalves + slot, high);
  }
}

INLINE void
FinishTable(Table table)
{
  const int slot = get_local_id(0);
  if (table.slots->entries[slot] != NO_ENTRY)
  {
    AddAtomically(table.sums + table.slots->entries[slot],
                  upsample(table.slots->highHalves[slot], table.slots->lowHalves[slot]));
  }
}
