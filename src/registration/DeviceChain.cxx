// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/DeviceChain.h"

#include "mapping/NodeBuffer.h"
#include "runtime/Errors.h"

namespace itk::ocl::reg
{
DeviceChain::DeviceChain(OutputMapping mapping, unsigned int dimension, bool isAddedTo)
  : m_Dimension(dimension)
  , m_IsAddedTo(isAddedTo)
  , m_Mapping(std::move(mapping))
  , m_Chain(m_Mapping)
{}

DeviceChain::DeviceChain(const Inputs & inputs, const StageOptions & options)
  : DeviceChain(
      { inputs.fixed.front().grid,
        options.initial.value_or(TransformTree{ TransformTree::Kind::Linear, Affine::Identity(), {}, {}, {} }),
        {} },
      inputs.GetDimension(),
      options.addsToInitial)
{
  if (m_Chain.isOpaque)
  {
    ThrowUnsupported("The initial transform has no device form: it may be made of linear transforms and of up to " +
                     std::to_string(Chain::MostDeformations) +
                     " B-splines and displacement fields. Convert it to a DisplacementFieldTransform.");
  }
}

std::vector<Region>
DeviceChain::ListNodes() const
{
  std::vector<Region> regions;
  for (const Chain::Step & step : m_Chain.steps)
  {
    regions.push_back(step.deformation->grid.region);
  }
  return regions;
}

std::int64_t
DeviceChain::CountScalars() const
{
  return NodeBuffer::CountScalars(m_Chain, this->ListNodes(), m_Dimension);
}

Defines
DeviceChain::GetDefines() const
{
  std::string kinds;
  for (const Chain::Step & step : m_Chain.steps)
  {
    kinds += std::to_string(static_cast<int>(step.deformation->kind)) + ',';
  }
  return Defines()
    .Set("DEFORMATIONS", static_cast<std::int64_t>(m_Chain.steps.size()))
    .Set("DEFORMATION_KINDS", kinds + '0');
}

std::array<Volume, 2>
DeviceChain::SendDeformations(const Launcher & launcher) const
{
  if (m_Chain.steps.empty())
  {
    return {};
  }
  const AllocationLock lock(launcher.GetJob());
  const NodeBuffer     nodes(launcher.GetJob(), m_Chain, this->ListNodes(), m_Dimension, ScalarType::Float32);
  return { launcher.Send(nodes.GetShapes()), nodes.Send() };
}

Volume
DeviceChain::SendRoutes(const Launcher & launcher,
                        const Grid &     fixed,
                        const Affine &   toTransformSpace,
                        const Affine &   pointToMoving) const
{
  std::vector<Route> routes;
  for (const auto & [deformation, entry] : m_Chain.steps)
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
  routes.push_back(this->GetRouteToOptimizedTransform().Then(toTransformSpace));
  routes.push_back(m_Chain.exit.Then(pointToMoving));

  std::vector<AffineMap> maps;
  for (Route & route : routes)
  {
    route.gains.resize(m_Chain.steps.size());
    maps.push_back(ToAffineMap(route.affine.After(fixed.indexToPoint)));
    std::transform(route.gains.begin(), route.gains.end(), std::back_inserter(maps), ToAffineMap);
  }
  return launcher.Send(maps);
}
} // namespace itk::ocl::reg
