// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_PairList_h
#define OclImaging_apps_pairs_PairList_h

#include "cli/Flags.h"
#include "cli/Log.h"
#include "pairs/InputFiles.h"

namespace itk::ocl::apps
{
struct ListedPair
{
  /** The command line's, with those of the row in their place. -out is the pair's own folder. */
  Flags       Arguments;
  std::size_t Line{};
  /** Why the row cannot be used, if it cannot. */
  std::string Fault{};
  /** Why nothing may be written to its folder, if that is so. A pair that is finished stays so. */
  std::string FolderFault{};
  /** Those that lie in its folder. */
  OtherInputs InputsOfOthers{};
};

/** Reads the table that -batch names. docs/reference/elastix-ocl.md describes it. Throws if no row could be trusted. */
std::vector<ListedPair>
ReadPairList(const Flags & flags, Log & log);
} // namespace itk::ocl::apps

#endif
