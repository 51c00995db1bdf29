// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/BlockMetric.h"

#include "KernelSources.h"
#include "registration/Inputs.h"

#include <algorithm>

namespace itk::ocl::dense
{
namespace
{
constexpr std::size_t BlocksPerRun = 64;
constexpr std::size_t FloatsPerBlock = 16;
constexpr std::size_t FloatsPerRun = sizeof(BlockSums) / sizeof(double);

/** Blocks that vary much less than this, in values from 0 to 1, are taken for flat. */
constexpr float LeastVariance = 1e-4F;

/** As many as take 4 bytes for each fixed voxel, within bounds. */
std::size_t
CountResults(const Region & fixed)
{
  const auto voxels = static_cast<std::size_t>(fixed.PixelCount());
  return std::clamp<std::size_t>(voxels / FloatsPerBlock, BlockMetric::MostBlocks, 1 << 18);
}
} // namespace

void
BlockSums::AddLandmark(const Coordinates & lever, const Coordinates & miss, double weight)
{
  const auto [x, y, z, unused] = lever;
  const Moments moments{ x, y, z, 1, x * x, y * y, z * z, x * y, y * z, z * x };
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    for (std::size_t moment = 0; moment < moments.size(); ++moment)
    {
      slopes[axis][moment] += weight * miss[axis] * moments[moment];
      curvatures[axis][moment] += weight * moments[moment];
    }
    score[3] -= weight * miss[axis] * miss[axis];
  }
}

double
BlockMetric::CountBytes(const Region & fixed)
{
  const std::size_t results = CountResults(fixed);
  const std::size_t floats = results * FloatsPerBlock + results / BlocksPerRun * FloatsPerRun;
  return static_cast<double>(floats * sizeof(float) + MostBlocks * sizeof(cl_float4));
}

BlockMetric::BlockMetric(const ImagePair & images)
  : m_Images(images)
  , m_ToFixedPoint(ScaleAndShift(images.fixedForeground.GetRadius(), images.fixedForeground.GetCentre()))
  , m_ToMovingPoint(ScaleAndShift(images.fixedForeground.GetRadius(), images.movingForeground.GetCentre()))
  , m_ResultCount(CountResults(images.fixed.GetLevels().front().grid.region))
  , m_Results(images.bench.Allocate(Workbench::Line(m_ResultCount), FloatsPerBlock))
  , m_Sums(images.bench.Allocate(Workbench::Line(m_ResultCount / BlocksPerRun), FloatsPerRun))
  , m_CompareBlocks(images.bench.MakeKernel({ kernels::Blocks }, "CompareBlocks"))
  , m_SumBlocks(images.bench.MakeKernel({ kernels::Blocks }, "SumBlocks"))
{
  const Affine           toRelative = InverseOf(m_ToFixedPoint, images.bench.GetDimension());
  std::vector<cl_float4> centres;
  for (const Coordinates & point : images.fixedForeground.Sample(MostBlocks))
  {
    centres.push_back(ToFloat4(toRelative(point)));
  }
  m_Centres = images.bench.Send(centres);
}

Affine
BlockMetric::ToRelative(const Affine & physical) const
{
  return InverseOf(m_ToMovingPoint, m_Images.bench.GetDimension()).After(physical.After(m_ToFixedPoint));
}

Affine
BlockMetric::ToPhysical(const Affine & relative) const
{
  return m_ToMovingPoint.After(relative.After(InverseOf(m_ToFixedPoint, m_Images.bench.GetDimension())));
}

std::vector<BlockSums>
BlockMetric::Evaluate(const std::vector<Affine> & transforms, const BlockSampling & sampling)
{
  std::vector<BlockSums> sums(transforms.size());
  const std::size_t      batch = m_ResultCount / sampling.count;
  for (std::size_t first = 0; first < transforms.size(); first += batch)
  {
    this->Compare(&transforms[first], std::min(batch, transforms.size() - first), {}, sampling, &sums[first]);
  }

  // Landmarks that miss by the foreground's radius cost more than the best likeness gains.
  const std::size_t  landmarks = m_Images.fixedLandmarks.size();
  const double       weight = 4 / static_cast<double>(std::max<std::size_t>(landmarks, 1));
  const unsigned int dimension = m_Images.bench.GetDimension();
  const Affine       fromFixed = InverseOf(m_ToFixedPoint, dimension);
  const Affine       fromMoving = InverseOf(m_ToMovingPoint, dimension);
  for (std::size_t landmark = 0; landmark < landmarks; ++landmark)
  {
    const Coordinates from = fromFixed(m_Images.fixedLandmarks[landmark]);
    const Coordinates to = fromMoving(m_Images.movingLandmarks[landmark]);
    for (std::size_t number = 0; number < transforms.size(); ++number)
    {
      const Affine & transform = transforms[number];
      sums[number].AddLandmark(Affine{ transform.matrix }(from), ScaleAndShift(-1, to)(transform(from)), weight);
    }
  }
  return sums;
}

double
BlockMetric::MeasureSimilarity(const Displacements & before, const Affine & physical, const BlockSampling & sampling)
{
  BlockSums    sums;
  const Affine relative = this->ToRelative(physical);
  this->Compare(&relative, 1, before, sampling, &sums);
  return sums.structure[3] > 0 ? std::min(sums.correlation[3] / sums.structure[3], 1.0) : 0;
}

Affine
BlockMetric::FindSampleSteps(const Level & fixed, double spacing) const
{
  const unsigned int dimension = m_Images.bench.GetDimension();
  const double       gaps = dimension == 3 ? 3 : 7;
  const Coordinates  voxel = reg::LengthsOfColumns(fixed.grid.indexToPoint);
  const Grid &       finest = m_Images.fixed.GetLevels().front().grid;
  const Coordinates  finestVoxel = reg::LengthsOfColumns(finest.indexToPoint);
  Affine             steps;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    // In a thin slab, the blocks are thin too.
    const double thickness = finestVoxel[axis] * static_cast<double>(finest.region.size[axis] - 1);
    const double length = std::min(spacing, thickness / (2 * gaps)) / m_Images.fixedForeground.GetRadius();
    for (unsigned int row = 0; row < dimension; ++row)
    {
      steps.matrix[row][axis] = fixed.grid.indexToPoint.matrix[row][axis] / voxel[axis] * length;
      steps.offset[row] -= gaps / 2 * steps.matrix[row][axis];
    }
  }
  return steps;
}

void
BlockMetric::Compare(const Affine *        transforms,
                     std::size_t           count,
                     const Displacements & before,
                     const BlockSampling & sampling,
                     BlockSums *           sums)
{
  const Workbench & bench = m_Images.bench;
  const Level &     fixed = m_Images.fixed.LevelFor(sampling.spacing);
  const Level &     moving = m_Images.moving.LevelFor(sampling.spacing);
  const auto        blocks = static_cast<cl_int>(sampling.count);
  const auto        runs = static_cast<cl_int>(DivideUp(blocks, BlocksPerRun));

  std::vector<cl_float16> maps(count);
  std::transform(transforms, transforms + count, maps.begin(), ToFloat16);
  const Volume sent = bench.Send(maps);
  for (const ChannelPair & pair : m_Images.channels)
  {
    Launch(m_CompareBlocks,
           { blocks, static_cast<std::int64_t>(count), 1, 1 },
           m_Centres,
           blocks,
           ToFloat16(this->FindSampleSteps(fixed, sampling.spacing)),
           sent,
           static_cast<cl_int>(count),
           fixed.channels[pair.fixed],
           IfAny{ fixed.mask },
           ToInt4(fixed.GetSize()),
           ToFloat16(fixed.grid.pointToIndex.After(m_ToFixedPoint)),
           moving.channels[pair.moving],
           IfAny{ moving.mask },
           ToInt4(moving.GetSize()),
           ToFloat16(moving.grid.pointToIndex.After(m_ToMovingPoint)),
           IfAny{ before.field.vectors },
           ToInt4(before.field.grid.region.size),
           ToFloat16(before.field.grid.pointToIndex.After(m_ToFixedPoint)),
           ToFloat16(ScaleAndShift(1 / m_Images.fixedForeground.GetRadius()).After(before.toPhysical)),
           LeastVariance,
           pair.weight,
           cl_int{ &pair != &m_Images.channels.front() },
           m_Results);
  }
  constexpr std::int64_t resultsPerBlock = sizeof(BlockSums) / sizeof(BlockSums::Moments);
  m_SumBlocks.SetArguments(m_Results, blocks, cl_int{ BlocksPerRun }, runs, m_Sums);
  const std::size_t width = m_SumBlocks.FitGroup(16);
  m_SumBlocks.Launch(cl::NDRange(DivideUp(resultsPerBlock, width) * width, runs, count), cl::NDRange(width, 1, 1));

  const std::vector<float> received = bench.Receive<float>(m_Sums, count * runs * FloatsPerRun);
  const float *            next = received.data();
  const auto               add = [&next, share = 1.0 / blocks](BlockSums::Moments & moments) {
    for (double & moment : moments)
    {
      moment += share * *next++;
    }
  };
  for (std::size_t run = 0; run < count * runs; ++run)
  {
    BlockSums & total = sums[run / runs];
    std::for_each(total.slopes.begin(), total.slopes.end(), add);
    std::for_each(total.curvatures.begin(), total.curvatures.end(), add);
    add(total.score);
    add(total.correlation);
    add(total.structure);
  }
}
} // namespace itk::ocl::dense
