// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/DeviceChain.h"

#include "mapping/NodeBuffer.h"
#include "runtime/Errors.h"

namespace itk::ocl::reg
{
namespace
{
std::vector<Region>
ListNodes(const Chain & chain)
{
  std::vector<Region> regions(chain.steps.size());
  std::transform(chain.steps.begin(), chain.steps.end(), regions.begin(), [](const Chain::Step & step) {
    return step.deformation->grid.region;
  });
  return regions;
}

std::string
ListKinds(const Chain & chain)
{
  std::string kinds;
  for (const Chain::Step & step : chain.steps)
  {
    kinds += std::to_string(static_cast<int>(step.deformation->kind)) + ',';
  }
  return kinds + '0';
}
} // namespace

DeviceChain::DeviceChain(OutputMapping mapping, unsigned int dimension)
  : m_Dimension(dimension)
{
  this->AddFrame(std::move(mapping));
}

DeviceChain::DeviceChain(const Inputs & inputs, const StageOptions & options)
  : m_Dimension(inputs.GetDimension())
  , m_IsAddedTo(options.addsToInitial)
{
  const TransformTree identity{ TransformTree::Kind::Linear, Affine::Identity(), {}, {}, {} };
  for (int frame = 0; frame < inputs.CountFrames(); ++frame)
  {
    this->AddFrame(
      { FrameGridOf(inputs.fixed.front().grid), options.initial.empty() ? identity : options.initial.at(frame), {} });
    if (m_Chains.back().isOpaque)
    {
      ThrowUnsupported(
        "The initial transform has no device form: it may be made of linear transforms and of up to " +
        std::to_string(Chain::MostDeformations) +
        " B-splines, kernel splines and displacement fields. Convert it to a DisplacementFieldTransform.");
    }
    if (ListKinds(m_Chains.back()) != ListKinds(m_Chains.front()))
    {
      ThrowUnsupported("The initial transforms of frames 0 and " + std::to_string(frame) +
                       " have different kinds of deformation. Give all frames the same kinds, in the same order.");
    }
  }
}

void
DeviceChain::AddFrame(OutputMapping mapping)
{
  m_Chains.emplace_back(m_Mappings.emplace_back(std::move(mapping)));
}

Chain
DeviceChain::JoinFrames() const
{
  Chain all = m_Chains.front();
  std::for_each(m_Chains.begin() + 1, m_Chains.end(), [&all](const Chain & frame) {
    all.steps.insert(all.steps.end(), frame.steps.begin(), frame.steps.end());
  });
  return all;
}

std::int64_t
DeviceChain::CountScalars() const
{
  const Chain all = this->JoinFrames();
  return NodeBuffer::CountScalars(all, ListNodes(all), m_Dimension);
}

Defines
DeviceChain::GetDefines() const
{
  return Defines()
    .Set("DEFORMATIONS", static_cast<std::int64_t>(this->GetChain().steps.size()))
    .Set("DEFORMATION_KINDS", ListKinds(this->GetChain()));
}

std::array<Volume, 2>
DeviceChain::SendDeformations(const Launcher & launcher) const
{
  const Chain all = this->JoinFrames();
  if (all.steps.empty())
  {
    return {};
  }
  const AllocationLock lock(launcher.GetJob());
  const NodeBuffer     nodes(launcher.GetJob(), all, ListNodes(all), m_Dimension, ScalarType::Float32);
  return { launcher.Send(nodes.GetShapes()), nodes.Send() };
}

Volume
DeviceChain::SendRoutes(const Launcher & launcher,
                        const Grid &     fixed,
                        const Affine &   toTransformSpace,
                        const Affine &   pointToMoving) const
{
  std::vector<Route> routes;
  for (const Chain & chain : m_Chains)
  {
    for (const auto & [deformation, entry] : chain.steps)
    {
      // Deform.cl counts from the first node that a position needs.
      Affine       toNodes = deformation->grid.pointToIndex;
      const double lead = std::max(static_cast<int>(deformation->kind) - 1, 0) / 2.0;
      for (unsigned int axis = 0; axis < m_Dimension; ++axis)
      {
        toNodes.offset[axis] -= static_cast<double>(deformation->grid.region.index[axis]) + lead;
      }
      routes.push_back(entry.Then(toNodes));
    }
    routes.push_back(this->RouteToOptimizedTransform(chain).Then(toTransformSpace));
    routes.push_back(chain.exit.Then(pointToMoving));
  }

  std::vector<AffineMap> maps;
  for (Route & route : routes)
  {
    route.gains.resize(this->GetChain().steps.size());
    maps.push_back(ToAffineMap(route.affine.After(fixed.indexToPoint)));
    std::transform(route.gains.begin(), route.gains.end(), std::back_inserter(maps), ToAffineMap);
  }
  return launcher.Send(maps);
}
} // namespace itk::ocl::reg
