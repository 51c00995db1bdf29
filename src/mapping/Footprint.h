// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_mapping_Footprint_h
#define OclImaging_mapping_Footprint_h

#include "detail/itkOclResampleOps.h"
#include "mapping/Bounds.h"
#include "mapping/Chain.h"

#include <optional>

namespace itk::ocl
{
/** A mapping, with what each block of its output touches: which nodes of each deformation, and which input pixels.
 * It follows intervals along the chain, so it may name more than is needed but never less. */
class Footprint
{
public:
  /** For the blocks of the given layout. */
  Footprint(Mapping mapping, const Layout & output);
  Footprint(const Footprint &) = delete;
  Footprint &
  operator=(const Footprint &) = delete;

  const Mapping &
  GetMapping() const
  {
    return m_Mapping;
  }

  const Chain &
  GetChain() const
  {
    return m_Chain;
  }

  /** One region for each step. */
  std::vector<Region>
  FindNodes(const Region & block);

  Region
  FindInput(const Region & block, std::int64_t halo);

private:
  /** Bounds are found on the host. That is not worth a field's download unless the work has to be cut into blocks. */
  bool
  WouldDownloadField(const Region & block) const;

  /** Bounds on each step's displacements. Its nodes are added to the list. */
  std::vector<Bounds>
  FollowSteps(const Region & block, std::vector<Region> & nodes, bool measuresLast);

  Bounds
  PositionsIn(const Grid &                grid,
              const Route &               route,
              const Region &              block,
              const std::vector<Bounds> & displacements) const;

  Mapping                   m_Mapping;
  Chain                     m_Chain;
  Region                    m_Region;
  std::vector<CachedBounds> m_Displacements;
  CachedBounds              m_StockPositions;
};
} // namespace itk::ocl

#endif
