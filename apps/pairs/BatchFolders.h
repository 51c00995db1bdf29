// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_BatchFolders_h
#define OclImaging_apps_pairs_BatchFolders_h

#include "pairs/PairList.h"

namespace itk::ocl::apps
{
/** Keeps each pair to a folder of its own within -out, and off the inputs of the others: sets their FolderFault and
 * InputsOfOthers. Throws if two pairs share a folder. */
void
CheckFolders(std::vector<ListedPair> & pairs, const Flags & flags);
} // namespace itk::ocl::apps

#endif
