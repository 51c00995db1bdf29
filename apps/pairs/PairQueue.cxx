// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/PairQueue.h"

#include <algorithm>

namespace itk::ocl::apps
{
namespace
{
constexpr unsigned int MostFailuresInARow = 3;
} // namespace

PairQueue::PairQueue(const std::vector<const ListedPair *> & pairs, std::size_t devices)
  : m_FailuresInARow(devices)
{
  for (const ListedPair * pair : pairs)
  {
    m_Entries.push_back({ pair });
  }
}

std::list<PairQueue::Entry>::iterator
PairQueue::Find(const ListedPair & pair)
{
  return std::find_if(m_Entries.begin(), m_Entries.end(), [&](const Entry & entry) { return entry.Pair == &pair; });
}

bool
PairQueue::HasOtherDevice(const Entry & entry, std::size_t device) const
{
  for (std::size_t other = 0; other < m_FailuresInARow.size(); ++other)
  {
    if (other != device && m_Retired.count(other) == 0 && entry.FailedDevices.count(other) == 0)
    {
      return true;
    }
  }
  return false;
}

const ListedPair *
PairQueue::Take(std::size_t device)
{
  for (std::unique_lock lock(m_Mutex);; m_Changed.wait(lock))
  {
    for (Entry & entry : m_Entries)
    {
      // A retired device still takes what no other can try, so that each pair gets an outcome.
      if (!entry.IsTaken && entry.FailedDevices.count(device) == 0 &&
          (m_Retired.count(device) == 0 || !HasOtherDevice(entry, device)))
      {
        entry.IsTaken = true;
        return entry.Pair;
      }
    }
    if (m_Entries.empty())
    {
      return nullptr;
    }
  }
}

void
PairQueue::Finish(const ListedPair & pair, std::size_t device)
{
  const std::lock_guard lock(m_Mutex);
  m_FailuresInARow[device] = 0;
  m_Entries.erase(Find(pair));
  m_Changed.notify_all();
}

bool
PairQueue::GiveBack(const ListedPair & pair, std::size_t device)
{
  const std::lock_guard lock(m_Mutex);
  const auto            entry = Find(pair);
  const bool            staysInQueue = HasOtherDevice(*entry, device);
  if (staysInQueue)
  {
    entry->IsTaken = false;
    entry->FailedDevices.insert(device);
    if (++m_FailuresInARow[device] >= MostFailuresInARow)
    {
      m_Retired.insert(device);
    }
  }
  else
  {
    m_Entries.erase(entry);
  }
  m_Changed.notify_all();
  return staysInQueue;
}
} // namespace itk::ocl::apps
