// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_DeviceChain_h
#define OclImaging_registration_DeviceChain_h

#include "mapping/Chain.h"
#include "registration/Launcher.h"
#include "registration/Options.h"

#include <deque>

namespace itk::ocl::reg
{
/** A transform as the routes and deformations that Sample.cl and ReadSamples.cl follow. */
class DeviceChain
{
public:
  DeviceChain(OutputMapping mapping, unsigned int dimension);

  /** Of the transform that a stage starts from, frame after frame. Throws if it has no device form. */
  DeviceChain(const Inputs & inputs, const StageOptions & options);
  DeviceChain(const DeviceChain &) = delete;
  DeviceChain &
  operator=(const DeviceChain &) = delete;

  /** The first frame's. */
  const Chain &
  GetChain() const
  {
    return m_Chains.front();
  }

  /** The floats that its nodes take on the device. */
  std::int64_t
  CountScalars() const;

  Defines
  GetDefines() const;

  /** Where the stage's own transform takes its points from. */
  Route
  RouteToOptimizedTransform(const Chain & frame) const
  {
    return m_IsAddedTo ? Route() : frame.exit;
  }

  /** The shapes of the deformations, and their nodes. */
  std::array<Volume, 2>
  SendDeformations(const Launcher & launcher) const;

  Volume
  SendRoutes(const Launcher & launcher,
             const Grid &     fixed,
             const Affine &   toTransformSpace,
             const Affine &   pointToMoving) const;

private:
  void
  AddFrame(OutputMapping mapping);

  /** Only for its nodes: it has the steps of all frames. */
  Chain
  JoinFrames() const;

  unsigned int              m_Dimension;
  bool                      m_IsAddedTo{};
  std::deque<OutputMapping> m_Mappings;
  std::vector<Chain>        m_Chains;
};
} // namespace itk::ocl::reg

#endif
