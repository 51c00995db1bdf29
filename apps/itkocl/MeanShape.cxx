// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "MeanShape.h"

#include "Warping.h"
#include "mapping/Voxels.h"
#include "pairs/DescribeImage.h"
#include "registration/Poses.h"

#include <cmath>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
/** Makes each displacement that of its own map followed by the affine one. */
void
FollowWith(const Affine & map, const Grid & grid, unsigned int dimension, std::vector<float> & displacements)
{
  for (std::int64_t voxel = 0; voxel < grid.region.PixelCount(); ++voxel)
  {
    float * const     vector = &displacements[voxel * dimension];
    const Coordinates point = grid.indexToPoint(reg::IndexOfPixel(grid.region.size, voxel));
    Coordinates       reached = point;
    std::transform(vector, vector + dimension, point.begin(), reached.begin(), std::plus<>());
    reached = map(reached);
    std::transform(reached.begin(), reached.begin() + dimension, point.begin(), vector, std::minus<>());
  }
}
} // namespace

MeanShape::MeanShape(const AnyGrid & grid)
  : m_Axes(grid)
  , m_Grid(DescribeGrid(grid))
  , m_Dimension(grid.size())
  , m_Centre(reg::CentreOf(m_Grid))
  , m_DisplacementSums(m_Grid.region.PixelCount() * m_Dimension)
{}

void
MeanShape::Add(Job & job, const DenseResult & result)
{
  const Affine back =
    InverseOf(m_Poses.emplace_back(reg::RigidPartOf(result.affine, m_Centre, m_Dimension)), m_Dimension);
  m_Stretches.push_back(back.After(result.affine));

  std::vector<float> displacements(m_DisplacementSums.size());
  CopyToHost(job, result.forward.vectors, displacements.data());
  FollowWith(back, m_Grid, m_Dimension, displacements);
  std::transform(
    displacements.begin(), displacements.end(), m_DisplacementSums.begin(), m_DisplacementSums.begin(), std::plus<>());
}

Affine
MeanShape::FindMeanPose() const
{
  constexpr double  mostRadians = 0.35;
  const Affine      pose = reg::RigidPartOf(reg::MeanOf(m_Poses), m_Centre, m_Dimension);
  const Coordinates angles = reg::AnglesOf(pose, m_Dimension);
  return std::hypot(angles[0], angles[1], angles[2]) <= mostRadians
           ? pose
           : reg::MovedToTake(Affine::Identity(), m_Centre, pose(m_Centre));
}

AnyGrid
MeanShape::FindGridAfter(const Affine & affine) const
{
  const Coordinates stretched = reg::LengthsOfColumns(affine.After(m_Grid.indexToPoint));
  Grid              grid = m_Grid;
  Coordinates       middle{};
  for (unsigned int axis = 0; axis < m_Dimension; ++axis)
  {
    const double growth = std::clamp(stretched[axis] / m_Axes[axis].Spacing, 1.0, 2.0);
    grid.region.size[axis] = static_cast<std::int64_t>(growth * static_cast<double>(grid.region.size[axis]));
    middle[axis] = static_cast<double>(grid.region.size[axis] - 1) / 2;
  }
  grid.indexToPoint = reg::MovedToTake(grid.indexToPoint, middle, affine(m_Centre));
  return ToAnyGrid(grid, m_Dimension);
}

AnyImage
MeanShape::Deform(Job & job, const AlignedMean & mean) const
{
  const Affine       pose = this->FindMeanPose();
  const Affine       affine = pose.After(reg::MeanOf(m_Stretches));
  std::vector<float> displacements(m_DisplacementSums.size());
  std::transform(m_DisplacementSums.begin(), m_DisplacementSums.end(), displacements.begin(), [this](float sum) {
    return sum / static_cast<float>(m_Poses.size());
  });
  FollowWith(pose, m_Grid, m_Dimension, displacements);

  const AnyGrid     axes = this->FindGridAfter(affine);
  const Grid        grid = DescribeGrid(axes);
  const Layout      layout{ ScalarType::Float32, m_Dimension, m_Dimension, m_Grid.region };
  const StoredField inverse{ grid, StoreOnHost(layout.With(grid.region)) };
  InvertField(job, { m_Grid, ViewOnHost(layout, displacements.data()) }, affine, inverse);
  return Warper(inverse.vectors, axes).WarpIntensities(mean.GetImage(), mean.GetBackground());
}
} // namespace itk::ocl::apps
