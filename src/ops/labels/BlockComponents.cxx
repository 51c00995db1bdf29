// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/labels/BlockComponents.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "blocks/Scalars.h"

#include <numeric>

namespace itk::ocl
{
namespace
{
constexpr std::int64_t FlagsPerWord = 32;
constexpr std::int64_t NodesPerWord = 16;
constexpr std::int64_t WordsPerSegment = 32;

/** The kernels number the bits of all words in 32 bits. */
constexpr std::int64_t MostWords = std::int64_t{ 1 } << 26;

std::int64_t
CountWords(const Region & block)
{
  return DivideUp(block.size[0], FlagsPerWord) * (block.PixelCount() / block.size[0]);
}

class UnionFind
{
public:
  UnionFind(Job & job, const Volume & input, const Volume & output, bool isFullyConnected)
    : m_Job(job)
    , m_Output(output)
    , m_WordCount(CountWords(output.region))
    , m_Defines(PixelDefines(job, input, output, ScalarType::Float32))
    , m_Parents(this->AllocateWords(NodesPerWord * m_WordCount))
    , m_Words(this->AllocateWords(m_WordCount))
  {
    m_Defines.Set("DIMENSION", std::max(output.dimension, 3U)).Set("IS_FULLY_CONNECTED", isFullyConnected);
    m_Defines.Set("SEGMENT", WordsPerSegment);
    this->Launch("PackFlags", m_WordCount, 256, input);
    this->Launch("LinkRuns", m_WordCount, 4096);
    this->Launch("Flatten", m_WordCount, 1024);
  }

  /** Returns the number of components, and their first nodes if there is a list for them. */
  cl_uint
  NumberRoots(std::vector<cl_uint> * roots)
  {
    const std::int64_t   segments = DivideUp(m_WordCount, WordsPerSegment);
    const auto           wordCount = static_cast<cl_uint>(m_WordCount);
    std::vector<cl_uint> numbers(segments + 1);
    {
      const Volume counts = this->AllocateWords(segments);
      this->Launch("NumberRoots", segments, 4096, wordCount, counts, cl_int{ false }, IfAny{});
      m_Job.ReceiveParameters(counts, numbers.data() + 1);
    }
    std::partial_sum(numbers.begin(), numbers.end(), numbers.begin());

    const Volume list = roots && numbers.back() > 0 ? this->AllocateWords(numbers.back()) : Volume();
    const Volume sums = m_Job.SendParameters(numbers.data(), ScalarType::UInt32, segments);
    this->Launch("NumberRoots", segments, 4096, wordCount, sums, cl_int{ true }, IfAny{ list });
    if (list.buffer)
    {
      roots->resize(numbers.back());
      m_Job.ReceiveParameters(list, roots->data());
    }
    return numbers.back();
  }

  void
  WriteLabels(std::uint64_t firstLabel)
  {
    this->Launch("WriteLabels", FlagsPerWord * m_WordCount, 64, m_Output, cl_ulong{ firstLabel });
  }

private:
  Volume
  AllocateWords(std::int64_t count) const
  {
    return m_Job.Allocate({ ScalarType::UInt32, 1, 1, { {}, { count, 1, 1, 1 } } });
  }

  template <typename... TArguments>
  void
  Launch(const char * name, std::int64_t items, std::int64_t costPerItem, const TArguments &... arguments)
  {
    Kernel kernel(m_Job, ProgramSource({ kernels::Components }), name, m_Defines);
    kernel.SetArguments(
      FirstItem, static_cast<cl_uint>(items), ToInt4(m_Output.region.size), m_Words, m_Parents, arguments...);
    LaunchItems(kernel, items, kernel.FitGroup(256), costPerItem);
  }

  Job &          m_Job;
  const Volume & m_Output;
  std::int64_t   m_WordCount;
  Defines        m_Defines;
  Volume         m_Parents;
  Volume         m_Words;
};

/** The offset in the image of the node's first pixel, or of the one before that. */
std::int64_t
PositionOf(std::int64_t node, const Region & block, const Layout & image)
{
  Region nodes = block;
  nodes.size[0] = NodesPerWord * DivideUp(block.size[0], FlagsPerWord);
  Extent index = nodes.IndexOf(node);
  index[0] += index[0] - block.index[0];
  return image.OffsetOf(index);
}
} // namespace

Pass
LabelBlocks(const Layout & image, bool isFullyConnected, BlockComponents & found)
{
  const Layout labels = image.With(image.ScalarCount() <= UINT32_MAX ? ScalarType::UInt32 : ScalarType::UInt64);
  Pass         pass{ labels, {} };
  pass.startReduction = [&found] { found = {}; };
  pass.run = [=, &found](Job & job, const Volume & input, const Volume & output) {
    UnionFind            forest(job, input, output, isFullyConnected);
    std::vector<cl_uint> roots;
    const cl_uint        count = forest.NumberRoots(output.region == labels.region ? nullptr : &roots);
    forest.WriteLabels(found.count + 1);

    found.count += count;
    found.blocks.push_back(output.region);
    for (const cl_uint root : roots)
    {
      found.positions.push_back(PositionOf(root, output.region, labels));
    }
  };
  pass.scratchBytes = [labels](const Job & job, const Region & block) {
    const std::int64_t words = CountWords(block);
    const std::int64_t mostRoots =
      block == labels.region ? 0 : DivideUp(block.size[0], 2) * (block.PixelCount() / block.size[0]);
    const std::uint64_t bytes =
      ((NodesPerWord + 1) * words + DivideUp(words, WordsPerSegment) + mostRoots) * sizeof(cl_uint);
    return words <= MostWords ? bytes : bytes + job.GetDeviceInfo().LargestAllocationBytes;
  };
  return pass;
}
} // namespace itk::ocl
