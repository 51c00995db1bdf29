// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "blocks/Schedule.h"

#include "detail/itkOclGatherOps.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
/** Weights and the like, each rounded up by the pool. */
constexpr std::uint64_t ParameterAllowance = 8 * 1024;

bool
Accepts(const Pass & pass, const Region & given, const Region & needed)
{
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    if (!pass.acceptsMore[axis] && (given.index[axis] != needed.index[axis] || given.size[axis] != needed.size[axis]))
    {
      return false;
    }
  }
  return true;
}

bool
CutsResponse(const Pass & pass, const Region & made)
{
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    if (pass.margin[axis] > 0 && made.size[axis] < pass.output.region.size[axis])
    {
      return true;
    }
  }
  return pass.truncatesResponse;
}
} // namespace

void
Needs::Include(const Needs & other)
{
  input = std::max(input, other.input);
  output = std::max(output, other.output);
  intermediates = { std::max(intermediates[0], other.intermediates[0]),
                    std::max(intermediates[1], other.intermediates[1]) };
  scratch = std::max(scratch, other.scratch);
}

std::uint64_t
Needs::Total(unsigned int inputs, unsigned int outputs) const
{
  return inputs * input + outputs * output + intermediates[0] + intermediates[1] + scratch + ParameterAllowance;
}

std::uint64_t
Needs::LargestBuffer() const
{
  return std::max({ input, output, intermediates[0], intermediates[1], scratch });
}

Volume
AllocateBytes(const Job & job, std::uint64_t bytes, Lifetime lifetime)
{
  return bytes == 0
           ? Volume()
           : job.Allocate({ ScalarType::UInt8, 1, 1, { {}, { static_cast<std::int64_t>(bytes), 1, 1, 1 } } }, lifetime);
}

Workspace
AllocateWorkspace(const Job & job, const Needs & needs)
{
  // The larger first, so that the smaller does not borrow the idle buffer that the larger needs.
  const std::size_t larger = needs.intermediates[0] >= needs.intermediates[1] ? 0 : 1;
  Workspace         workspace;
  workspace.at(larger) = AllocateBytes(job, needs.intermediates.at(larger), Lifetime::Scratch);
  workspace.at(1 - larger) = AllocateBytes(job, needs.intermediates.at(1 - larger), Lifetime::Scratch);
  return workspace;
}

Schedule::Schedule(PassRange passes, const Layout & input, const Region & block, const std::optional<Region> & given)
  : m_Input(input)
{
  // From the last pass back to the first: what each makes, and what it reads for that.
  std::vector<std::pair<Region, Region>> regions;
  Region                                 needed = block;
  for (const Pass * pass = passes.end; pass-- != passes.first;)
  {
    const Region made = needed.Padded(pass->margin).ClampedTo(pass->output.region);
    const Region bounds = pass == passes.first ? input.region : pass[-1].output.region;
    needed = bounds.PixelCount() == 0 ? bounds : (pass->inputFor ? pass->inputFor(made) : made).ClampedTo(bounds);
    regions.emplace_back(made, needed);
    m_TruncatesResponse = m_TruncatesResponse || CutsResponse(*pass, made);
  }
  m_Input.region = given.value_or(needed);

  Layout current = m_Input;
  for (const Pass * pass = passes.first; pass != passes.end; ++pass, regions.pop_back())
  {
    const auto & [made, read] = regions.back();
    if (!Accepts(*pass, current.region, read))
    {
      m_Steps.push_back({ nullptr, current.With(read) });
    }
    current = pass->output.With(made);
    m_Steps.push_back({ pass, current });
    for (const auto & [source, regionFor] : pass->otherInputs)
    {
      m_Steps.back().otherInputs.push_back({ &source, (regionFor ? regionFor(made) : made).ClampedTo(source.wanted) });
    }
  }
  if (current.region != block)
  {
    m_Steps.push_back({ nullptr, current.With(block) });
  }
  this->AssignSlots();
}

void
Schedule::AssignSlots()
{
  const Layout & result = this->GetOutput();
  for (std::size_t index = m_Steps.size() - 1; index-- > 0;)
  {
    Step &       step = m_Steps[index];
    const Step & next = m_Steps[index + 1];
    if (next.pass && next.pass->worksInPlace && step.output.type == next.output.type &&
        step.output.components == next.output.components && step.output.region == next.output.region)
    {
      step.slot = next.slot;
    }
    else if (next.slot != OutputSlot && step.output.type == result.type && step.output.Bytes() <= result.Bytes())
    {
      step.slot = OutputSlot;
    }
    else
    {
      step.slot = next.slot == 0 ? 1 : 0;
    }
  }
}

void
Schedule::HoldResidentInputs()
{
  for (Step & step : m_Steps)
  {
    for (OtherBlock & other : step.otherInputs)
    {
      other.resident = other.source->findOnDevice();
    }
  }
}

Volume
Schedule::OtherBlock::Read(Job & job) const
{
  return resident.buffer ? Crop(job, resident, region)
                         : job.ReadHostPart(source->buffered, source->findOnHost(), region);
}

Needs
Schedule::GetNeeds(const Job & job) const
{
  Needs needs{ m_Input.Bytes(), this->GetOutput().Bytes() };
  for (const auto & [pass, output, slot, otherInputs] : m_Steps)
  {
    if (slot != OutputSlot)
    {
      needs.intermediates.at(slot) = std::max<std::uint64_t>(needs.intermediates.at(slot), output.Bytes());
    }
    std::uint64_t scratch = pass && pass->scratchBytes ? pass->scratchBytes(job, output.region) : 0;
    for (const auto & [source, region, resident] : otherInputs)
    {
      scratch += resident.buffer && resident.region == region ? 0 : source->buffered.With(region).Bytes();
    }
    needs.scratch = std::max(needs.scratch, scratch);
  }
  if (const Pass * const last = m_Steps.back().pass)
  {
    for (const Sink & other : last->otherOutputs)
    {
      needs.scratch += other.layout.With(this->GetOutput().region).Bytes();
    }
  }
  return needs;
}

void
Schedule::Run(Job & job, const Volume & input, const Volumes & outputs, const Workspace & workspace) const
{
  Job::Steps steps(job, m_Steps.size());
  Volume     current{ m_Input, input.buffer };
  for (const Step & step : m_Steps)
  {
    const Volume next{ step.output, (step.slot == OutputSlot ? outputs.front() : workspace.at(step.slot)).buffer };
    if (step.pass && step.pass->runOnAll)
    {
      Volumes read{ current };
      for (const OtherBlock & other : step.otherInputs)
      {
        read.push_back(other.Read(job));
      }
      for (std::size_t index = 0; index < read.size(); ++index)
      {
        const bool readsSamePixels =
          index == 0 ? current.buffer && !step.pass->inputFor : !step.pass->otherInputs[index - 1].regionFor;
        if (readsSamePixels && !read[index].region.Contains(next.region))
        {
          job.Fail("an input of " + read[index].Describe() + " does not cover the output, " + next.Describe() +
                   ". Request the same region of each.");
        }
      }
      Volumes written{ next };
      written.insert(written.end(), outputs.end() - step.pass->otherOutputs.size(), outputs.end());
      step.pass->runOnAll(job, read, written);
    }
    else
    {
      step.pass ? step.pass->run(job, current, next) : Gather(job, current, next);
    }
    current = next;
    steps.Next();
  }
}
} // namespace itk::ocl
