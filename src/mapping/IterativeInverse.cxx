// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclIterativeInverseOps.h"

#include "KernelSources.h"
#include "detail/itkOclWholeVolumes.h"
#include "mapping/VoxelTotals.h"

namespace itk::ocl
{
Extent
LastBoundaryLayer(const Region & region)
{
  // ITK subtracts the start where it should add it, so this is the last layer only of a region that starts at 0.
  Extent layer{};
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    layer[axis] = region.size[axis] - 2 * region.index[axis] - 1;
  }
  return layer;
}

InversionErrors
IterateInverse(Job &                    job,
               const Grid &             grid,
               const Coordinates &      spacing,
               const Volume &           field,
               const Volume &           inverse,
               const InversionOptions & options)
{
  const Volume errors = AllocateWhole(job, inverse);
  const auto   correctAndMeasure = [&](double share, double longest, bool measures) {
    const VoxelTotals totals = StretchKernel(job, kernels::IterateInverse, "IterateInverse", inverse)
                                 .Sum(errors,
                                      field,
                                      ToInt4(grid.region.size),
                                      ToFloat16(grid.pointToIndex),
                                      ToFloat4(ReciprocalsOf(spacing)),
                                      static_cast<cl_float>(share),
                                      static_cast<cl_float>(longest),
                                      cl_int{ options.fixesBoundary },
                                      ToInt4(LastBoundaryLayer(grid.region)),
                                      cl_int{ measures });
    return InversionErrors{ totals.sums[0][0] / static_cast<double>(grid.region.PixelCount()),
                            std::max(totals.most, 0.0) };
  };
  const auto goesOn = [&options](unsigned int done, const InversionErrors & found) {
    return done < options.mostIterations && found.largest > options.largestTolerance &&
           found.mean > options.meanTolerance;
  };

  if (const InversionErrors unknown{ HUGE_VAL, HUGE_VAL }; !goesOn(0, unknown))
  {
    return unknown;
  }
  Job::Steps      steps(job, options.mostIterations);
  InversionErrors found = correctAndMeasure(0, 0, true);
  for (unsigned int iteration = 1;; ++iteration)
  {
    const double          share = iteration == 1 ? 0.75 : 0.5;
    const bool            isLast = !goesOn(iteration, found);
    const InversionErrors next = correctAndMeasure(share, share * found.largest, !isLast);
    if (isLast)
    {
      return found;
    }
    found = next;
    steps.Next();
  }
}
} // namespace itk::ocl
