// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclPass_h
#define itkOclPass_h

#include "itkOclJob.h"

/** \file
 * An operation is a list of passes, each of which can make any block of its result. That is all the planner needs
 * to run the operation on an image of any size. A pass may read several images, write several, and reduce them to a
 * few numbers. */

namespace itk::ocl
{
/** An image that passes read. An operation with no input leaves the functions empty. */
struct OclImaging_EXPORT Source
{
  Layout buffered;
  Region wanted;

  /** The volume has no buffer unless the wanted pixels are on the job's device. */
  std::function<Volume()> findOnDevice{};

  /** Moves the pixels to the host, if need be. */
  std::function<const void *()> findOnHost{};

  /** Is told of an upload, which may serve again. */
  std::function<void(const Volume &)> noteCopy{};

  /** The least contiguous part of the buffer that covers the wanted region. */
  Layout
  GetSlab() const;
};

/** An image that the last pass writes. */
struct Sink
{
  Layout layout;

  /** Whether the result should stay on the device, if it fits there. */
  bool staysOnDevice{ false };

  std::function<void *()> allocateOnHost{};

  /** Gets the result on the device: the only copy if it stays there, and otherwise a spare one. */
  std::function<void(const Volume &)> keep{};
};

/** An image that a pass reads beside the result of the pass before it, such as a mask. */
struct OtherInput
{
  Source source;

  /** The pixels of it that a block needs, which are then cut to the wanted region. Default: the same pixels. */
  std::function<Region(const Region &)> regionFor{};
};

using Volumes = std::vector<Volume>;

/** One step of an operation. If it has other outputs or reduces, it must be the last step and have no margin. */
struct Pass
{
  /** The whole image that the pass can make. It has no components if the pass only reduces. */
  Layout output;

  /** Queues the kernels that fill the output block. The input block is inputFor(), cut to the image. */
  std::function<void(Job &, const Volume & input, const Volume & output)> run;

  /** The input pixels that a block needs. Default: the same pixels. */
  std::function<Region(const Region &)> inputFor{};

  /** The device memory that run() takes for a block, beyond a few kilobytes. Default: none. */
  std::function<std::uint64_t(const Job &, const Region &)> scratchBytes{};

  /** The axes along which run() takes a larger input than it needs, which saves a copy. */
  std::array<bool, MaximumDimension> acceptsMore{};

  /** Results this near a cut are wrong, so the planner makes a larger block and drops them. */
  Extent margin{};

  /** Whether the input and the output may be one buffer. */
  bool worksInPlace{ false };

  /** Whether ITK's filter reaches along whole lines where this pass stops short, which shows only in how far a NaN
   * spreads. */
  bool truncatesResponse{ false };

  /** Whether the output is just the input's pixels, so that an image on the host need not travel. */
  bool onlyCopies{ false };

  std::vector<OtherInput> otherInputs{};

  /** Images that the pass makes beside its output, with the same region. */
  std::vector<Sink> otherOutputs{};

  /** Takes the place of run(), and gets the other inputs and outputs after the first. Each other input holds exactly
   * the pixels that regionFor() names. */
  std::function<void(Job &, const Volumes & inputs, const Volumes & outputs)> runOnAll{};

  /** Makes the pass a reduction, which adds each block to a total of its own. This clears that total. It is called
   * before the first block, and again if the work starts over. Each pixel is then in exactly one block. */
  std::function<void()> startReduction{};
};

using Passes = std::vector<Pass>;

constexpr std::array<bool, MaximumDimension> EveryAxis{ true, true, true, true };

OclImaging_EXPORT void
Append(Passes & passes, const Passes & more);

/** One of the images that are made from a source. */
struct Product
{
  Passes passes;
  Sink   sink;
};

/** Below this budget, work that does not fit in one piece is refused. */
constexpr std::uint64_t SmallestBudget = 64 * 1024;

/** Whether the device has room, as things stand, to make the product without blocks. */
OclImaging_EXPORT bool
FitsInOnePiece(const Job & job, const Source & source, const Product & product);

/** Makes each product: in one piece if that fits the device, and otherwise in blocks from host to host. If memory
 * runs out all the same, it starts again with smaller blocks. */
OclImaging_EXPORT void
RunPasses(Job & job, const Source & source, const std::vector<Product> & products);

/** RunPasses() for passes whose last one only reduces. It sees its whole output region. */
OclImaging_EXPORT void
RunReduction(Job & job, const Source & source, const Passes & passes);

/** If they fit in one piece, runs the passes on the volume that takeOver() makes of the source. */
OclImaging_EXPORT bool
TryPassesInPlace(Job & job, const Source & source, const Passes & passes, const std::function<Volume()> & takeOver);
} // namespace itk::ocl

#endif
