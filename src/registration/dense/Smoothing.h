// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Smoothing_h
#define OclImaging_registration_dense_Smoothing_h

#include "registration/dense/ImagePyramid.h"

namespace itk::ocl::dense
{
/** The spacing along each axis, in the level's units. */
Coordinates
UnitsPerVoxel(const Level & level);

/** A separable filter, as Smooth.cl applies it. Its lengths are in units, so it reaches over fewer thick slices. */
class Smoothing
{
public:
  enum class Shape : std::uint8_t
  {
    Box,
    Gaussian
  };

  /** No Gaussian's sigma, and no box's radius, will be above `widest`. */
  Smoothing(const Workbench & bench, Shape shape, double widest, std::initializer_list<const char *> sources);

  /** Another kernel of the program, which is Smooth.cl between the sources. */
  Kernel
  MakeKernel(const std::string & name) const;

  void
  StartLevel(const Level & level, double width);

  /** Filters float4 values along x and y. The output has only the first three floats of each. */
  void
  SmoothPlanes(const Volume & input, const Volume & output);

  /** These run a kernel whose last arguments are the size, the run and the weights. */
  template <typename... TArguments>
  void
  LaunchOverPlanes(Kernel & kernel, const TArguments &... arguments) const
  {
    const Extent run{ 1, m_Run, 1, 1 };
    // Items side by side share the voxels that they read.
    const std::int64_t width = m_Size[0] > 64 ? GroupItems : 32;
    LaunchInRows(
      width, kernel, this->CountRuns(run), arguments..., ToInt4(m_Size), ToInt4(run), m_Weights[0], m_Weights[1]);
  }

  template <typename... TArguments>
  void
  LaunchAlongZ(Kernel & kernel, const TArguments &... arguments) const
  {
    const Extent run{ 1, 1, m_Run, 1 };
    Launch(kernel, this->CountRuns(run), arguments..., ToInt4(m_Size), ToInt4(run), m_Weights[2]);
  }

private:
  using Weights = std::array<float, 8>;

  Extent
  CountRuns(const Extent & run) const
  {
    return { m_Size[0], DivideUp(m_Size[1], run[1]), DivideUp(m_Size[2], run[2]), 1 };
  }

  const Workbench &      m_Bench;
  Shape                  m_Shape;
  int                    m_Radius;
  std::string            m_Source;
  Kernel                 m_SmoothPlanes;
  Extent                 m_Size{};
  std::int64_t           m_Run{ 1 };
  std::array<Weights, 3> m_Weights{};
};
} // namespace itk::ocl::dense

#endif
