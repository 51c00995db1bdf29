// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclPass_h
#define itkOclPass_h

#include "itkOclJob.h"

/** \file
 * An operation is a list of passes, each of which can make any block of its result. That is all the planner needs
 * to run the operation on an image of any size. */

namespace itk::ocl
{
struct Pass
{
  /** The whole image that the pass can make. */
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
};

using Passes = std::vector<Pass>;

constexpr std::array<bool, MaximumDimension> EveryAxis{ true, true, true, true };

OclImaging_EXPORT void
Append(Passes & passes, const Passes & more);

/** Where the first pass reads. An operation with no input leaves the functions empty. */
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

/** Where the last pass writes. */
struct Sink
{
  Layout layout;

  /** Whether the result should stay on the device, if it fits there. */
  bool staysOnDevice{ false };

  std::function<void *()> allocateOnHost{};

  /** Gets the result on the device: the only copy if it stays there, and otherwise a spare one. */
  std::function<void(const Volume &)> keep{};
};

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

/** If they fit in one piece, runs the passes on the volume that takeOver() makes of the source. */
OclImaging_EXPORT bool
TryPassesInPlace(Job & job, const Source & source, const Passes & passes, const std::function<Volume()> & takeOver);
} // namespace itk::ocl

#endif
