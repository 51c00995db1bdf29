// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclComponentOps.h"

#include "detail/itkOclIntermediate.h"
#include "detail/itkOclLabelOps.h"
#include "detail/itkOclRearrangeOps.h"
#include "itkOclFormula.h"
#include "ops/labels/BlockComponents.h"
#include "ops/neighborhoods/Stencil.h"

#include <algorithm>
#include <numeric>

namespace itk::ocl
{
namespace
{
/** Joins the components that touch across the faces of the blocks. */
class BlockJoiner
{
public:
  BlockJoiner(const Source & labels, const BlockComponents & found, bool isFullyConnected)
    : m_Layout(labels.buffered)
    , m_Labels(labels.findOnHost())
    , m_Positions(found.positions)
    , m_Parents(found.count)
  {
    std::iota(m_Parents.begin(), m_Parents.end(), 0);
    const Region box = Region().Padded(NearestNeighborsIn(m_Layout).radius);
    for (std::int64_t cell = 0; cell < box.PixelCount(); ++cell)
    {
      const Extent step = box.IndexOf(cell);
      if (isFullyConnected || std::count(step.begin(), step.end(), 0) == MaximumDimension - 1)
      {
        m_Steps.push_back(step);
      }
    }
    for (const Region & block : found.blocks)
    {
      this->JoinFacesOf(block);
    }
  }

  /** For each label, the number of its whole component. */
  std::vector<ScalarValue>
  Number(std::uint64_t & count)
  {
    std::vector<std::size_t> roots;
    for (std::size_t node = 0; node < m_Parents.size(); ++node)
    {
      if (m_Parents[node] == node)
      {
        roots.push_back(node);
      }
    }
    std::sort(
      roots.begin(), roots.end(), [this](std::size_t a, std::size_t b) { return m_Positions[a] < m_Positions[b]; });

    std::vector<ScalarValue> numbers(m_Parents.size());
    for (count = 0; count < roots.size(); ++count)
    {
      numbers[roots[count]] = count + 1;
    }
    for (std::size_t node = 0; node < m_Parents.size(); ++node)
    {
      numbers[node] = numbers[this->FindRoot(node)];
    }
    return numbers;
  }

private:
  std::uint64_t
  LabelAt(const Extent & index) const
  {
    const std::int64_t offset = m_Layout.OffsetOf(index);
    return m_Layout.type == ScalarType::UInt32 ? static_cast<const std::uint32_t *>(m_Labels)[offset]
                                               : static_cast<const std::uint64_t *>(m_Labels)[offset];
  }

  std::size_t
  FindRoot(std::size_t node)
  {
    while (m_Parents[node] != node)
    {
      node = m_Parents[node] = m_Parents[m_Parents[node]];
    }
    return node;
  }

  void
  JoinFacesOf(const Region & block)
  {
    for (unsigned int axis = 0; axis < m_Layout.dimension; ++axis)
    {
      // Of two blocks that touch, one has the other beyond one of its low faces.
      if (block.index[axis] > m_Layout.region.index[axis])
      {
        Region face = block;
        face.size[axis] = 1;
        for (std::int64_t pixel = 0; pixel < face.PixelCount(); ++pixel)
        {
          this->JoinAcross(face.IndexOf(pixel), axis);
        }
      }
    }
  }

  void
  JoinAcross(const Extent & index, unsigned int axis)
  {
    const std::uint64_t label = this->LabelAt(index);
    if (label == 0)
    {
      return;
    }
    for (const Extent & step : m_Steps)
    {
      Region neighbor{ index };
      std::transform(index.begin(), index.end(), step.begin(), neighbor.index.begin(), std::plus());
      if (const std::uint64_t other =
            step[axis] < 0 && m_Layout.region.Contains(neighbor) ? this->LabelAt(neighbor.index) : 0;
          other != 0)
      {
        const std::size_t a = this->FindRoot(label - 1);
        const std::size_t b = this->FindRoot(other - 1);
        m_Parents[a] = m_Parents[b] = m_Positions[a] < m_Positions[b] ? a : b;
      }
    }
  }

  Layout                            m_Layout;
  const void *                      m_Labels;
  const std::vector<std::int64_t> & m_Positions;

  /** By label, less 1. A root is the component of its tree that starts first. */
  std::vector<std::size_t> m_Parents;
  std::vector<Extent>      m_Steps;
};
} // namespace

Components
FindComponents(Job & job, const Source & source, const Passes & before, bool isFullyConnected)
{
  const Layout image = before.empty() ? WantedOf(source) : before.back().output;
  if (image.components != 1)
  {
    job.Refuse("the input, " + image.Describe() + ", has several components. Use an image of scalars.");
  }

  BlockComponents found;
  Passes          passes = before;
  passes.push_back(LabelBlocks(image, isFullyConnected, found));
  Components components{ 0, MakeIntermediate(job, source, passes), {} };
  components.count = found.count;
  if (found.blocks.size() > 1)
  {
    std::vector<ScalarValue> labels(found.count);
    for (std::size_t node = 0; node < labels.size(); ++node)
    {
      labels[node] = std::uint64_t{ node + 1 };
    }
    BlockJoiner joiner(components.labels, found, isFullyConnected);
    components.renumbering = { MapLabels(
      components.labels.buffered, std::move(labels), joiner.Number(components.count)) };
  }
  return components;
}

void
FillHoles(Job & job, const Source & input, const ScalarValue & foreground, bool isFullyConnected, const Sink & output)
{
  // A frame of background joins all that reaches the edge into the first component.
  const Layout            flags = WantedOf(input).With(ScalarType::UInt8);
  const Formula::Constant value{ "foreground", input.buffered.type, { foreground } };
  Rearrangement           framing;
  framing.padding = { 1.0 };
  const Passes before{ Pixelwise(flags, Formula("a != foreground").With(value)),
                       Rearrange(flags.With(flags.region.Padded(NearestNeighborsIn(flags).radius)), framing) };

  Job::Steps steps(job, 2);
  auto [count, labels, passes] = FindComponents(job, input, before, isFullyConnected);
  steps.Next();
  passes.push_back(Pixelwise(output.layout, Formula("a == 1 ? b : foreground").With(value), { input }));
  RunPasses(job, labels, { { passes, output } });
}
} // namespace itk::ocl
