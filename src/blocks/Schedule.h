// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_blocks_Schedule_h
#define OclImaging_blocks_Schedule_h

#include "itkOclPass.h"

#include <optional>

namespace itk::ocl
{
/** Some neighbouring passes of an operation. */
struct PassRange
{
  const Pass * first;
  const Pass * end;
};

/** The bytes of device memory that a block takes. */
struct Needs
{
  std::uint64_t                input{};
  std::uint64_t                output{};
  std::array<std::uint64_t, 2> intermediates{};
  std::uint64_t                scratch{};

  /** Enough for both. */
  void
  Include(const Needs & other);

  /** With as many buffers each for the input and the output as given. */
  std::uint64_t
  Total(unsigned int inputs, unsigned int outputs) const;

  std::uint64_t
  LargestBuffer() const;
};

/** The buffers for the results between passes. */
using Workspace = std::array<Volume, 2>;

Volume
AllocateBytes(const Job & job, std::uint64_t bytes, Lifetime lifetime);

Workspace
AllocateWorkspace(const Job & job, const Needs & needs);

/** The steps that make one block, and the buffer that each writes to. */
class Schedule
{
public:
  /** The input is the part of the image that may be read: none if it has no pixels. If the caller holds a block of
   * it already, that is the one given. */
  Schedule(PassRange passes, const Layout & input, const Region & block, const std::optional<Region> & given = {});

  const Layout &
  GetInput() const
  {
    return m_Input;
  }

  const Layout &
  GetOutput() const
  {
    return m_Steps.back().output;
  }

  /** Keeps those of the passes' other inputs that are on the device there, for Run(). It uploads the rest. */
  void
  HoldResidentInputs();

  Needs
  GetNeeds(const Job & job) const;

  /** Whether a NaN in the input would spread less far than it does in ITK. */
  bool
  TruncatesResponse() const
  {
    return m_TruncatesResponse;
  }

  /** The outputs are those of the last pass: its own, and then its others. */
  void
  Run(Job & job, const Volume & input, const Volumes & outputs, const Workspace & workspace) const;

private:
  /** The number of a workspace's buffer, or this. */
  static constexpr std::size_t OutputSlot = 2;

  /** What a step reads of another input. */
  struct OtherBlock
  {
    const Source * source;
    Region         region;
    Volume         resident{};

    Volume
    Read(Job & job) const;
  };

  struct Step
  {
    const Pass *            pass; ///< Null for a crop.
    Layout                  output;
    std::size_t             slot{ OutputSlot };
    std::vector<OtherBlock> otherInputs{};
  };

  void
  AssignSlots();

  Layout            m_Input;
  std::vector<Step> m_Steps;
  bool              m_TruncatesResponse{ false };
};
} // namespace itk::ocl

#endif
