// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_Batch_h
#define OclImaging_apps_pairs_Batch_h

#include "pairs/PairList.h"

#include <optional>

namespace itk::ocl::apps
{
struct PairOutcome
{
  /** Otherwise it was finished already. */
  bool WasRegistered{};
  /** Ends the log's line about a pair that was finished. */
  std::string Remark{};
};

/** What a program brings to a batch. */
struct BatchProgram
{
  std::string                                  LogName;
  std::function<std::optional<unsigned int>()> FindDevice;
  /** Several threads call it at once, each with a log for its pair. */
  std::function<PairOutcome(const ListedPair &, Log &)> Handle;
};

/** Throws if nothing may be written to the pair's folder. */
std::filesystem::path
GetWritableFolder(const ListedPair & pair);

/** Registers the pairs of a list, several at a time. If any fails, this throws once the others are done. The caller
 * locks the folder. */
void
RunBatch(const Flags & flags, const BatchProgram & program, Log & log);
} // namespace itk::ocl::apps

#endif
