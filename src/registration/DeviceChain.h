// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_DeviceChain_h
#define OclImaging_registration_DeviceChain_h

#include "mapping/Chain.h"
#include "registration/Launcher.h"
#include "registration/Options.h"

namespace itk::ocl::reg
{
/** A transform as the routes and deformations that Sample.cl and ReadSamples.cl follow. */
class DeviceChain
{
public:
  DeviceChain(OutputMapping mapping, unsigned int dimension, bool isAddedTo = false);

  /** Of the transform that a stage starts from. Throws if it has no device form. */
  DeviceChain(const Inputs & inputs, const StageOptions & options);
  DeviceChain(const DeviceChain &) = delete;
  DeviceChain &
  operator=(const DeviceChain &) = delete;

  const Chain &
  GetChain() const
  {
    return m_Chain;
  }

  /** The floats that its nodes take on the device. */
  std::int64_t
  CountScalars() const;

  Defines
  GetDefines() const;

  /** Where the stage's own transform takes its points from. */
  Route
  GetRouteToOptimizedTransform() const
  {
    return m_IsAddedTo ? Route() : m_Chain.exit;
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
  std::vector<Region>
  ListNodes() const;

  unsigned int  m_Dimension;
  bool          m_IsAddedTo;
  OutputMapping m_Mapping;
  Chain         m_Chain;
};
} // namespace itk::ocl::reg

#endif
