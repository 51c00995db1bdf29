// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_blocks_PassGroup_h
#define OclImaging_blocks_PassGroup_h

#include "blocks/Schedule.h"

namespace itk::ocl
{
/** One block travels each way while another is computed. */
constexpr unsigned int BuffersEachWay = 2;

/** Some passes on the way to one product. */
struct Branch
{
  std::size_t product{};
  PassRange   passes{};
  Layout      output;
  /** Enough for each block. */
  std::uint64_t blockBytes{};
};

/** One block of a group: what to upload, and each branch's schedule, unless none of its pixels fall to this block. */
struct BlockWork
{
  Layout                               input;
  std::vector<std::optional<Schedule>> schedules;
};

/** One trip of an image through the device, block by block. Each upload serves all the branches. */
struct PassGroup
{
  /** Whether the input is the source, and not what the product's group before has made. */
  bool                readsSource{};
  Layout              input;
  std::vector<Branch> branches;

  /** The blocks are parts of GetFrame(). Each branch makes the same share of its own output. */
  std::vector<Region> blocks{};
  /** Enough for each block. */
  Needs needs{};
  /** Whether each block reads just the pixels that it writes, so that the input and the output may share memory. */
  bool isLocal{ true };
  /** The sizes to allocate, the largest first. The pool reuses a buffer only for a request of its own size. */
  std::vector<std::uint64_t> buffers{};

  const Region &
  GetFrame() const
  {
    return branches.size() == 1 ? branches.front().output.region : input.region;
  }

  BlockWork
  Prepare(const Region & block) const;

  /** The sizes that the blocks need: the workspace, then the pair for the input and the pair for each branch. */
  std::vector<std::uint64_t>
  ListBuffers() const;

  /** For each of those, how many are larger. */
  std::vector<std::size_t>
  RankBuffers() const;

  std::uint64_t
  GetBytes() const
  {
    return needs.Total(BuffersEachWay, BuffersEachWay);
  }
};
} // namespace itk::ocl

#endif
