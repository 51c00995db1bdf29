// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/labels/LabelTable.h"

#include "KernelSources.h"
#include "detail/itkOclScalarTypes.h"

#include <cmath>
#include <cstring>

namespace itk::ocl
{
namespace
{
/** So many pixels therefore always find room. */
constexpr std::int64_t Probes = 64;

std::int64_t
WordsPerSlot(LabelTableKind kind)
{
  return kind == LabelTableKind::Measures ? WordsOfMeasures : WordsOfCount;
}

/** A power of two. Where labels are denser than this allows, a table serves only a part of the block at a time. */
std::int64_t
MostSlotsFor(const Region & block)
{
  std::int64_t slots = Probes;
  while (slots < 1 << 20 && 32 * slots <= block.PixelCount())
  {
    slots *= 2;
  }
  return slots;
}

ScalarValue
LabelOfBits(std::int64_t bits, ScalarType type)
{
  // OpenCL devices and their hosts are little-endian.
  const auto decode = [bits](auto label) {
    std::memcpy(&label, &bits, sizeof(label));
    return ScalarValueOf(label);
  };
  return std::visit(decode, InfoOf(type).zero);
}

class LabelTable
{
public:
  LabelTable(Job & job, LabelTableKind kind, const Volume & input, const Volume & labels)
    : m_Job(job)
    , m_Kind(kind)
    , m_Input(input)
    , m_Labels(labels)
  {}

  /** Starts with a small table, because most images have few labels, and one that is too small fails at once. */
  void
  Fill(const std::function<void(const LabelSlot &)> & take)
  {
    const std::int64_t mostSlots = MostSlotsFor(m_Input.region);
    std::int64_t       slots = std::min<std::int64_t>(1024, mostSlots);
    std::int64_t       length = MostCostPerLaunch / (m_Kind == LabelTableKind::Measures ? 256 : 64);
    for (std::int64_t first = 0; first < m_Input.ScalarCount();)
    {
      const std::int64_t count = std::min(length, m_Input.ScalarCount() - first);
      if (this->TryPixels(first, count, slots, take))
      {
        first += count;
      }
      else if (slots < mostSlots)
      {
        slots = std::min(16 * slots, mostSlots);
      }
      else
      {
        length = DivideUp(count, 2);
      }
    }
  }

private:
  Kernel
  MakeKernel(const char * name) const
  {
    const std::string source = ProgramSource({ kernels::SumDigits,
                                               kernels::Reduce,
                                               kernels::LabelRecord,
                                               kernels::LabelKey,
                                               "#define SPACE local\n#define MEMORY Local\n",
                                               kernels::LabelSlots,
                                               "#define SPACE global\n#define MEMORY Global\n",
                                               kernels::LabelSlots,
                                               kernels::LabelTable });
    // A CPU runs a group's items in turn, and each would read the stretch's memory again.
    return { m_Job, source, name, this->MakeDefines(), FixedGroup{ m_Job.GetDeviceInfo().IsGpu ? 128U : 1U } };
  }

  /** An item's neighbouring pixels. On a GPU, they share the first one's access to the memory. */
  std::int64_t
  GetRun() const
  {
    return 16 / static_cast<std::int64_t>(std::min<std::size_t>(SizeOf(m_Labels.type), 2));
  }

  Defines
  MakeDefines() const
  {
    if (m_Input.components != 1 || m_Labels.components != 1)
    {
      m_Job.Refuse("the images are " + m_Input.Describe() + " and " + m_Labels.Describe() + ". Use images of scalars.");
    }
    const std::size_t  labelBytes = SizeOf(m_Labels.type);
    const char * const bits = labelBytes == 1   ? "uchar"
                              : labelBytes == 2 ? "ushort"
                              : labelBytes == 4 ? "uint"
                                                : "ulong";
    const bool         measures = m_Kind == LabelTableKind::Measures;

    Defines defines = ReducingDefines(m_Job, m_Input);
    defines.Set("LABEL", bits).Set("MEASURES", measures).Set("PAIRS", m_Kind == LabelTableKind::Pairs);
    defines.Set("DIMENSION", measures ? m_Input.dimension : 1).Set("RUN", this->GetRun()).Set("PROBES", Probes);
    const bool hasLocalMemory = m_Job.GetDeviceInfo().LocalMemoryBytes >= 16 * 1024;
    return defines.Set("LOCAL_SLOTS", !hasLocalMemory ? 8 : measures ? 128 : 512);
  }

  /** False, with nothing taken, if the slots are too few. */
  bool
  TryPixels(std::int64_t                                   first,
            std::int64_t                                   count,
            std::int64_t                                   slots,
            const std::function<void(const LabelSlot &)> & take)
  {
    std::vector<cl_uint> words(slots * WordsPerSlot(m_Kind) + 1);
    const Volume         table = m_Job.SendParameters(words.data(), ScalarType::UInt32, words.size());
    const Volume described = m_Job.Allocate({ ScalarType::UInt8, sizeof(LabelRecord), 1, { {}, { slots, 1, 1, 1 } } });

    Kernel             filling = this->MakeKernel("FillLabelTable");
    const auto         tile = static_cast<std::int64_t>(filling.GetFixedGroup()) * this->GetRun();
    const std::int64_t groups = CountReducingGroups(m_Job, count);
    filling.SetArguments(m_Labels, m_Input, cl_long{ first }, table, static_cast<cl_uint>(slots));
    filling.AddArguments(static_cast<cl_uint>(count),
                         static_cast<cl_uint>(DivideUp(count, groups * tile) * tile),
                         ToInt4(m_Input.region.size));
    filling.LaunchGroups(groups);

    Kernel describing = this->MakeKernel("DescribeSlots");
    describing.SetArguments(m_Labels, m_Input, cl_long{ first }, table, static_cast<cl_uint>(slots), described);
    describing.LaunchGroups(DivideUp(slots, static_cast<std::int64_t>(describing.GetFixedGroup())));

    m_Job.Wait();
    m_Job.ReceiveParameters(table, words.data());
    if (words.back() == 0)
    {
      this->TakeSlots(words, described, take);
    }
    return words.back() == 0;
  }

  void
  TakeSlots(const std::vector<cl_uint> &                   words,
            const Volume &                                 described,
            const std::function<void(const LabelSlot &)> & take) const
  {
    std::vector<LabelRecord> records(described.region.PixelCount());
    m_Job.ReceiveParameters(described, records.data());
    for (std::size_t slot = 0; slot < records.size(); ++slot)
    {
      if (const cl_uint * const own = &words[slot * WordsPerSlot(m_Kind)]; own[OwnerWord] != 0)
      {
        const ScalarValue label = LabelOfBits(records[slot].labelBits, m_Labels.type);
        if (std::isnan(ValueAs<double>(label)))
        {
          m_Job.Fail("the labels, " + m_Labels.Describe() +
                     ", have pixels that are NaN. Give those a label, such as 0.");
        }
        take({ label, records[slot], own, m_Input });
      }
    }
  }

  Job &          m_Job;
  LabelTableKind m_Kind;
  const Volume & m_Input;
  const Volume & m_Labels;
};
} // namespace

Pass
FillLabelTables(LabelTableKind                         kind,
                const Source &                         input,
                const Source &                         labels,
                std::function<void()>                  start,
                std::function<void(const LabelSlot &)> take)
{
  Pass pass = ReducingPass(input, std::move(start), 0);
  if (kind != LabelTableKind::Counts)
  {
    pass.otherInputs = { { labels } };
  }
  pass.scratchBytes = [kind](const Job &, const Region & block) {
    return MostSlotsFor(block) * (WordsPerSlot(kind) * sizeof(cl_uint) + sizeof(LabelRecord));
  };
  pass.runOnAll = [kind, take = std::move(take)](Job & job, const Volumes & inputs, const Volumes &) {
    LabelTable(job, kind, inputs.front(), inputs.back()).Fill(take);
  };
  return pass;
}
} // namespace itk::ocl
