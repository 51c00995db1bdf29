// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_mapping_VoxelTotals_h
#define OclImaging_mapping_VoxelTotals_h

#include "blocks/Reducing.h"
#include "mapping/Voxels.h"

#include <cmath>

/** \file
 * The host's side of Totals.cl. */

namespace itk::ocl
{
struct VoxelTotals
{
  std::array<Coordinates, 3> sums{};
  double                     least{ HUGE_VAL };
  double                     most{ -HUGE_VAL };
};

/** A kernel that takes the voxels of a float volume in stretches. Its source follows Totals.cl, and its parameters
 * start with STRETCH_PARAMETERS and that volume. */
class StretchKernel
{
public:
  /** The cost is that of one voxel. */
  StretchKernel(Job &               job,
                const std::string & source,
                const char *        name,
                const Volume &      voxels,
                std::int64_t        cost = 256,
                const Defines &     defines = {});

  /** Sets the next parameters. Run() and Sum() take the rest. */
  template <typename... TArguments>
  void
  AddArguments(const TArguments &... arguments)
  {
    m_Kernel.AddArguments(arguments...);
  }

  template <typename... TArguments>
  void
  Run(const TArguments &... arguments)
  {
    m_Kernel.AddArguments(arguments...);
    m_Kernel.Launch(m_Cost, [](std::int64_t) {});
  }

  /** For a kernel that ends with WRITE_TOTALS(). It waits for the result. */
  template <typename... TArguments>
  VoxelTotals
  Sum(const TArguments &... arguments)
  {
    m_Kernel.AddArguments(arguments...);
    return this->Collect();
  }

private:
  VoxelTotals
  Collect();

  ReducingKernel m_Kernel;
  std::int64_t   m_Cost;
};

struct VectorLengths
{
  double rootOfSquares;
  double largest;
};

/** Of the vectors, once they are scaled along each axis. */
VectorLengths
MeasureVectors(Job & job, const Volume & vectors, const Coordinates & scales = { 1, 1, 1, 1 });
} // namespace itk::ocl

#endif
