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

/** In the list of slots: a record, and the slot's words. */
std::int64_t
BytesPerEntry(LabelTableKind kind)
{
  return static_cast<std::int64_t>(sizeof(LabelRecord) + WordsPerSlot(kind) * sizeof(cl_uint));
}

Layout
LayoutOfTable(LabelTableKind kind, std::int64_t slots)
{
  static_assert(sizeof(LabelTableStatus) == sizeof(cl_long) && WordsOfCount % 2 == 0 && WordsOfMeasures % 2 == 0);
  return { ScalarType::Int64, 1, 1, { {}, { 1 + slots * WordsPerSlot(kind) / 2, 1, 1, 1 } } };
}

Layout
LayoutOfList(LabelTableKind kind, std::int64_t slots)
{
  return { ScalarType::UInt8, 1, 1, { {}, { slots * BytesPerEntry(kind), 1, 1, 1 } } };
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

  /** Starts with a table that is quick to clear, because most images have few labels. */
  void
  Fill(const std::function<void(const LabelSlot &)> & take)
  {
    const std::int64_t mostSlots = MostSlotsFor(m_Input.region);
    std::int64_t       slots = std::min<std::int64_t>(1 << 14, mostSlots);
    std::int64_t       length = MostCostPerLaunch / (m_Kind == LabelTableKind::Measures ? 128 : 64);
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
                                               kernels::Vectors,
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

  /** An item's neighbouring pixels. Measures take more registers for each. */
  std::int64_t
  GetRun() const
  {
    return m_Kind != LabelTableKind::Measures && SizeOf(m_Labels.type) <= 2 ? 2 * ReducingRun : ReducingRun;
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
    const Volume table = m_Job.Allocate(LayoutOfTable(m_Kind, slots));
    const Volume list = m_Job.Allocate(LayoutOfList(m_Kind, slots));
    ClearWords(m_Job, table);

    Kernel             filling = this->MakeKernel("FillLabelTable");
    const auto         tile = static_cast<std::int64_t>(filling.GetFixedGroup()) * this->GetRun();
    const std::int64_t groups = CountReducingGroups(m_Job, count);
    filling.SetArguments(m_Labels, m_Input, cl_long{ first }, table, static_cast<cl_uint>(slots));
    filling.AddArguments(static_cast<cl_uint>(count),
                         static_cast<cl_uint>(DivideUp(count, groups * tile) * tile),
                         ToInt4(m_Input.region.size));
    filling.LaunchGroups(groups);

    Kernel listing = this->MakeKernel("ListSlots");
    listing.SetArguments(m_Labels, m_Input, cl_long{ first }, table, static_cast<cl_uint>(slots), list);
    listing.LaunchGroups(DivideUp(slots, static_cast<std::int64_t>(listing.GetFixedGroup())));

    LabelTableStatus status{};
    m_Job.ReceiveParameters({ table.With(Region()), table.buffer }, &status);
    if (!status.isFull)
    {
      this->TakeSlots({ LayoutOfList(m_Kind, status.usedSlots), list.buffer }, take);
    }
    return !status.isFull;
  }

  void
  TakeSlots(const Volume & list, const std::function<void(const LabelSlot &)> & take) const
  {
    std::vector<cl_uint> words(list.Bytes() / sizeof(cl_uint));
    m_Job.ReceiveParameters(list, words.data());
    for (std::size_t entry = 0; entry < words.size(); entry += BytesPerEntry(m_Kind) / sizeof(cl_uint))
    {
      LabelRecord record{};
      std::memcpy(&record, &words[entry], sizeof(record));
      const ScalarValue label = LabelOfBits(record.labelBits, m_Labels.type);
      if (std::isnan(ValueAs<double>(label)))
      {
        m_Job.Fail("the labels, " + m_Labels.Describe() + ", have pixels that are NaN. Give those a label, such as 0.");
      }
      take({ label, record, &words[entry + sizeof(record) / sizeof(cl_uint)], m_Input });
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
    return LayoutOfTable(kind, MostSlotsFor(block)).Bytes() + LayoutOfList(kind, MostSlotsFor(block)).Bytes();
  };
  pass.runOnAll = [kind, take = std::move(take)](Job & job, const Volumes & inputs, const Volumes &) {
    LabelTable(job, kind, inputs.front(), inputs.back()).Fill(take);
  };
  return pass;
}
} // namespace itk::ocl
