// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_pairs_PairQueue_h
#define apps_pairs_PairQueue_h

#include "pairs/PairList.h"

#include <condition_variable>
#include <list>
#include <mutex>
#include <set>

namespace itk::ocl::apps
{
/** \brief Hands a batch's pairs to the threads of its devices, in their order.
 *
 * An error does not tell whether the device or the pair is at fault, so a pair that fails on one device is offered to
 * the others. A device that gives back several in a row is retired. */
class PairQueue
{
public:
  PairQueue(const std::vector<const ListedPair *> & pairs, std::size_t devices);

  /** Waits while another device may still give a pair back. Null when there is none left for this one. */
  const ListedPair *
  Take(std::size_t device);

  /** Ends the work on a pair, whatever its outcome, unless that is an error of the device. */
  void
  Finish(const ListedPair & pair, std::size_t device);

  /** Ends the work on a pair that the device could not do. Returns whether another will try. */
  bool
  GiveBack(const ListedPair & pair, std::size_t device);

private:
  struct Entry
  {
    const ListedPair *    Pair{};
    bool                  IsTaken{};
    std::set<std::size_t> FailedDevices{};
  };

  std::list<Entry>::iterator
  Find(const ListedPair & pair);

  /** Whether a device besides that one still takes pairs, and has not failed on this one. */
  bool
  HasOtherDevice(const Entry & entry, std::size_t device) const;

  std::mutex                m_Mutex;
  std::condition_variable   m_Changed;
  std::list<Entry>          m_Entries;
  std::vector<unsigned int> m_FailuresInARow;
  std::set<std::size_t>     m_Retired;
};
} // namespace itk::ocl::apps

#endif
