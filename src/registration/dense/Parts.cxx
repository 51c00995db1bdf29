// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Parts.h"

#include "registration/Inputs.h"

#include <algorithm>

namespace itk::ocl::dense
{
namespace
{
template <unsigned int VDimension>
Bounds
BoundPart(const StoredVolume & vectors, const Region & part, const Affine & ofIndex, const Affine & ofVector)
{
  Bounds bounds;
  for (std::int64_t line = 0; line < CountLines(part); ++line)
  {
    const Extent start = StartOfLine(part, line);
    Coordinates  position{};
    std::copy(start.begin(), start.end(), position.begin());
    position = ofIndex(position);
    const float * vector = reinterpret_cast<const float *>(vectors.onHost.get()) + vectors.OffsetOf(start);
    for (std::int64_t step = 0; step < part.size[0]; ++step, vector += VDimension)
    {
      for (unsigned int row = 0; row < VDimension; ++row)
      {
        double value = position[row] + static_cast<double>(step) * ofIndex.matrix[row][0];
        for (unsigned int column = 0; column < VDimension; ++column)
        {
          value += ofVector.matrix[row][column] * vector[column];
        }
        bounds.low[row] = std::min(bounds.low[row], value);
        bounds.high[row] = std::max(bounds.high[row], value);
      }
    }
  }
  std::fill(bounds.low.begin() + VDimension, bounds.low.end(), 0);
  std::fill(bounds.high.begin() + VDimension, bounds.high.end(), 0);
  return bounds;
}
} // namespace

Grid
CropGrid(const Grid & grid, const Region & part)
{
  Coordinates first{};
  std::copy(part.index.begin(), part.index.end(), first.begin());
  return part == grid.region ? grid : reg::SubGrid(grid, part.size, { 1, 1, 1, 1 }, first);
}

Region
RelativeTo(const Region & whole, Region part)
{
  std::transform(part.index.begin(), part.index.end(), whole.index.begin(), part.index.begin(), std::minus<>());
  return part;
}

CachedBounds
BoundVectors(const StoredVolume & vectors, const Affine & ofIndex, const Affine & ofVector)
{
  return { vectors.region, [=](const Region & part) {
            return (vectors.dimension == 2 ? BoundPart<2> : BoundPart<3>)(vectors, part, ofIndex, ofVector);
          } };
}

Volume
UploadPart(Job & job, const StoredVolume & whole, const Region & part, const Volume & into)
{
  Volume filled{ whole.With(part), into.buffer };
  job.UploadBlock(whole, whole.onHost.get(), filled);
  return filled;
}
} // namespace itk::ocl::dense
