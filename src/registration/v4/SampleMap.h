// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_v4_SampleMap_h
#define OclImaging_registration_v4_SampleMap_h

#include "registration/DeviceChain.h"
#include "registration/v4/Samples.h"

namespace itk::ocl::v4
{
/** Takes the samples of a domain to physical points: through a field, if there is one, and then through a transform. */
struct SampleMap
{
  /** Refuses a transform with no device form. The chain's stock functions take a sample's number for a pixel's first
   * index, so the samples must outlive the map. */
  SampleMap(Job & job, const Samples & samples, const TransformTree & transform = IdentityTree());

  /** What a gradient at the mapped point must be multiplied by, to be one with respect to the displacement of the
   * chain's only deformation or, if it has none, of the point that enters it. */
  Affine
  GetGradientMap() const;

  reg::DeviceChain      chain;
  std::array<Volume, 2> deformations;

  /** Physical displacements on the domain's voxels. It may have no buffer. */
  Volume field;
  bool   isFieldZero{ true };

  /** If it has a buffer: each sample's position among the nodes of the first deformation. */
  Volume nodePositions;
};
} // namespace itk::ocl::v4

#endif
