// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/BlockMetric.h"

#include "KernelSources.h"
#include "registration/Inputs.h"
#include "registration/dense/BlockGroups.h"
#include "registration/dense/Parts.h"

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

/** Only its map to indices and its region. It takes points that the map makes physical. */
Grid
RelativeGrid(const Grid & grid, const Affine & toPhysical)
{
  return { grid.region, {}, grid.pointToIndex.After(toPhysical) };
}

Volume
SendCentres(const Workbench & bench, const std::vector<Coordinates> & centres)
{
  std::vector<cl_float4> rounded(centres.size());
  std::transform(centres.begin(), centres.end(), rounded.begin(), ToFloat4);
  return bench.Send(rounded);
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
  , m_Centres(images.fixedForeground.Sample(MostBlocks))
{
  std::transform(
    m_Centres.begin(), m_Centres.end(), m_Centres.begin(), InverseOf(m_ToFixedPoint, images.bench.GetDimension()));
  if (!images.bench.StoresOnHost())
  {
    m_Workspace.emplace(images.bench, m_ResultCount, m_ResultCount / BlocksPerRun);
    m_Workspace->centres = SendCentres(images.bench, m_Centres);
  }
}

BlockMetric::Workspace::Workspace(const Workbench & bench, std::size_t blocks, std::size_t runs)
  : results(bench.Allocate(Workbench::Line(blocks), FloatsPerBlock))
  , sums(bench.Allocate(Workbench::Line(runs), FloatsPerRun))
  , compareBlocks(bench.MakeKernel({ kernels::Blocks }, "CompareBlocks"))
  , sumBlocks(bench.MakeKernel({ kernels::Blocks }, "SumBlocks"))
{}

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
  const Displacements    none;
  const std::size_t      batch = m_ResultCount / sampling.count;
  for (std::size_t first = 0; first < transforms.size(); first += batch)
  {
    this->Compare(&transforms[first], std::min(batch, transforms.size() - first), none, sampling, &sums[first]);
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
  // More blocks than voxels would tell nothing new.
  const auto voxels = static_cast<std::size_t>(m_Images.fixed.GetLevels().front().grid.region.PixelCount());
  this->Compare(&relative, 1, before, { sampling.spacing, std::min(sampling.count, voxels) }, &sums);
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
  const Inputs whole{
    m_Images.fixed.LevelFor(sampling.spacing), m_Images.moving.LevelFor(sampling.spacing), before, sampling.count
  };
  m_Workspace ? this->AddBlocks(*m_Workspace, whole, transforms, count, sampling, sums)
              : this->AddBlocksInGroups(whole, transforms, count, sampling, sums);
}

void
BlockMetric::AddBlocksInGroups(const Inputs &        whole,
                               const Affine *        transforms,
                               std::size_t           count,
                               const BlockSampling & sampling,
                               BlockSums *           sums) const
{
  const Workbench &   bench = m_Images.bench;
  const StoredField & field = whole.before.field;
  const auto          countRuns = [](const BlockGroup & group) {
    return group.transformCount * DivideUp(static_cast<std::int64_t>(group.centres.size()), BlocksPerRun);
  };
  const auto fits = [&](const BlockGroup & group) {
    const std::size_t blocks = group.centres.size();
    const std::size_t floats =
      group.transformCount * (blocks + 1) * FloatsPerBlock + countRuns(group) * FloatsPerRun + 4 * blocks;
    const std::size_t fieldBytes = field.vectors.Exists() ? field.vectors.With(group.field).Bytes() : 0;
    const std::size_t largest =
      std::max<std::size_t>(sizeof(float) * std::max(group.fixed.PixelCount(), group.moving.PixelCount()), fieldBytes);
    return largest <= bench.GetJob().GetDeviceInfo().LargestAllocationBytes &&
           sizeof(float) * floats + fieldBytes + group.fixed.PixelCount() * whole.fixed.CountBytesPerVoxel() +
               group.moving.PixelCount() * whole.moving.CountBytesPerVoxel() <=
             bench.GetRoom();
  };

  const double     gaps = bench.GetDimension() == 3 ? 3 : 7;
  BlockArrangement blocks{ { m_Centres.begin(), m_Centres.begin() + static_cast<std::ptrdiff_t>(whole.blocks) },
                           Bounds{ {}, { gaps, gaps, gaps } }.Through(
                             this->FindSampleSteps(whole.fixed, sampling.spacing)),
                           { transforms, transforms + count },
                           RelativeGrid(whole.fixed.grid, m_ToFixedPoint),
                           RelativeGrid(whole.moving.grid, m_ToMovingPoint),
                           { RelativeGrid(field.grid, m_ToFixedPoint), field.vectors },
                           ScaleAndShift(1 / m_Images.fixedForeground.GetRadius()).After(whole.before.toPhysical) };
  Job &            job = bench.GetJob();
  for (const BlockGroup & group : GroupBlocks(job, blocks, fits))
  {
    job.Wait();
    Level fixed = AllocatePart(bench, whole.fixed, group.fixed.PixelCount());
    Level moving = AllocatePart(bench, whole.moving, group.moving.PixelCount());
    UploadPart(job, whole.fixed, group.fixed, fixed);
    UploadPart(job, whole.moving, group.moving, moving);
    Inputs parts{ fixed, moving, whole.before, group.centres.size() };
    if (field.vectors.Exists())
    {
      parts.before.field = {
        CropGrid(field.grid, group.field),
        { UploadPart(job, field.vectors, group.field, bench.Allocate(group.field, field.vectors.components)) }
      };
    }
    Workspace workspace(bench, group.transformCount * parts.blocks, countRuns(group));
    workspace.centres = SendCentres(bench, group.centres);
    this->AddBlocks(
      workspace, parts, transforms + group.firstTransform, group.transformCount, sampling, sums + group.firstTransform);
  }
}

void
BlockMetric::AddBlocks(Workspace &           workspace,
                       const Inputs &        inputs,
                       const Affine *        transforms,
                       std::size_t           count,
                       const BlockSampling & sampling,
                       BlockSums *           sums) const
{
  const Workbench &     bench = m_Images.bench;
  const Level &         fixed = inputs.fixed;
  const Level &         moving = inputs.moving;
  const Displacements & before = inputs.before;
  const auto            blocks = static_cast<cl_int>(inputs.blocks);
  const auto            runs = static_cast<cl_int>(DivideUp(blocks, BlocksPerRun));

  std::vector<cl_float16> maps(count);
  std::transform(transforms, transforms + count, maps.begin(), ToFloat16);
  const Volume sent = bench.Send(maps);
  for (const ChannelPair & pair : m_Images.channels)
  {
    Launch(workspace.compareBlocks,
           { blocks, static_cast<std::int64_t>(count), 1, 1 },
           workspace.centres,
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
           workspace.results);
  }
  constexpr std::int64_t resultsPerBlock = sizeof(BlockSums) / sizeof(BlockSums::Moments);
  workspace.sumBlocks.SetArguments(workspace.results, blocks, cl_int{ BlocksPerRun }, runs, workspace.sums);
  const std::size_t width = workspace.sumBlocks.FitGroup(16);
  workspace.sumBlocks.Launch(cl::NDRange(DivideUp(resultsPerBlock, width) * width, runs, count),
                             cl::NDRange(width, 1, 1));

  const std::vector<float> received = bench.Receive<float>(workspace.sums, count * runs * FloatsPerRun);
  const float *            next = received.data();
  const auto add = [&next, share = 1.0 / static_cast<double>(sampling.count)](BlockSums::Moments & moments) {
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
