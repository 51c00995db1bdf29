// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_itkocl_N4Inputs_h
#define OclImaging_apps_itkocl_N4Inputs_h

#include "io/AnyImage.h"
#include "io/ImageFiles.h"

#include <optional>

namespace itk::ocl::apps
{
struct N4Files
{
  std::string Image;
  std::string Mask;
  std::string Weights;
};

/** What `n4` reads, in float. The constructor throws if no field can be estimated from it. */
struct N4Inputs
{
  /** With `positiveOnly`, voxels that have no logarithm get no weight. */
  N4Inputs(const N4Files & files, bool positiveOnly);

  io::AnyImage                Image;
  std::optional<io::AnyImage> Mask;
  /** Of each voxel in the estimate, which is 0 outside the mask. */
  io::AnyImage Weights;
  /** Every file that was read, so that no result replaces one. */
  io::PathList Files;
};
} // namespace itk::ocl::apps

#endif
