// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_itkocl_N4Domain_h
#define OclImaging_apps_itkocl_N4Domain_h

#include "io/Box.h"

namespace itk::ocl::apps
{
/** The defaults are those of ANTs's N4BiasFieldCorrection. */
struct N4Settings
{
  unsigned int              ShrinkFactor{ 4 };
  std::vector<unsigned int> Iterations{ 50, 50, 50, 50 };
  float                     Threshold{ 0 };
  std::vector<unsigned int> Mesh{ 1 };
  /** Replaces the mesh unless it is 0. */
  float        SplineDistance{ 0 };
  unsigned int SplineOrder{ 3 };
  float        FullWidthAtHalfMaximum{ 0.15F };
  float        WienerNoise{ 0.01F };
  unsigned int Bins{ 200 };
  bool         IsVerbose{ false };
};

/** Where the field's spline lies, as ANTs chooses it. */
struct N4Domain
{
  /** Throws if the settings do not suit the image. */
  N4Domain(const io::AnyGrid & image, const N4Settings & settings);

  /** The image's grid without its axes of one voxel. */
  io::AnyGrid Axes;
  /** The voxels that the spline stretches over. A spline distance pads the image to a whole number of spans. */
  io::Box Padded;
  /** Of the first level, along each axis. */
  std::vector<unsigned int> Spans;
};
} // namespace itk::ocl::apps

#endif
