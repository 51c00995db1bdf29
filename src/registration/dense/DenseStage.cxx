// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/DenseStage.h"

#include "registration/Inputs.h"
#include "registration/dense/Field.h"
#include "registration/dense/Metric.h"
#include "registration/dense/Optimizer.h"
#include "registration/dense/Schedule.h"

#include <algorithm>

namespace itk::ocl::dense
{
namespace
{
/** So many voxels' iterations may be queued before the host waits, which bounds the delay of an abort. */
constexpr std::int64_t MostVoxelsInQueue = 1 << 24;

constexpr unsigned int IterationsPerMeasurement = 10;

/** What is left of the start's displacements beside the affine map, in the grid's voxels. */
std::vector<float>
SampleStart(const PointMap & start, const Affine & affine, const Grid & grid, unsigned int dimension)
{
  std::vector<float> vectors(grid.region.PixelCount() * dimension);
  const Affine       toIndex = grid.pointToIndex.After(InverseOf(affine, dimension));
  for (std::int64_t voxel = 0; start && voxel < grid.region.PixelCount(); ++voxel)
  {
    const Coordinates index = reg::IndexOfPixel(grid.region.size, voxel);
    const Coordinates reached = toIndex(start(grid.indexToPoint(index)));
    std::transform(
      reached.begin(), reached.begin() + dimension, index.begin(), &vectors[voxel * dimension], std::minus<>());
  }
  return vectors;
}
} // namespace

Volume
RunDenseStage(BlockMetric &         blocks,
              const DenseOptions &  options,
              const Affine &        affine,
              const PointMap &      start,
              const Volume &        vectors,
              const StageObserver & observer)
{
  const ImagePair &            images = blocks.GetImages();
  const std::vector<LevelPlan> plans = PlanLevels(images, options, start != nullptr);
  const Workbench &            bench = images.bench;
  const unsigned int           dimension = bench.GetDimension();
  const Grid &                 finest = images.fixed.GetLevels().front().grid;
  const Region &               largest = plans.back().fixed->grid.region;

  MetricInputs buffers;
  buffers.field = vectors;
  buffers.scratch = bench.Allocate(largest, 4);
  buffers.otherScratch = bench.Allocate(Workbench::Line(std::max(4 * largest.PixelCount(), vectors.ScalarCount())));
  buffers.forces = images.channels.size() > 1 ? bench.Allocate(largest, 4) : buffers.otherScratch;
  const auto metric = Metric::Create(options.metric, images, largest);
  Optimizer  optimizer(images, largest, ChooseForceSigma(options));
  Field      field(bench, vectors, buffers.otherScratch);

  const Grid & first = start ? plans.front().fixed->grid : images.fixed.GetLevels().back().grid;
  field.Assign(first, SampleStart(start, affine, first, dimension));

  double work = 0;
  for (const LevelPlan & plan : plans)
  {
    work += static_cast<double>(plan.iterations * plan.fixed->grid.region.PixelCount());
  }
  const double          magnification = std::pow(std::abs(DeterminantOf(affine, dimension)), 1.0 / dimension);
  std::int64_t          queued = 0;
  std::int64_t          awaited = 0;
  std::optional<double> similarityEarlier;
  for (unsigned int level = 0; level < plans.size(); ++level)
  {
    const LevelPlan & plan = plans[level];
    buffers.fixed = plan.fixed;
    buffers.moving = &images.moving.LevelFor(magnification * plan.fixed->unit);
    buffers.toMoving = MapIndices(buffers.fixed->grid, affine, buffers.moving->grid);
    const Grid & grid = plan.fixed->grid;
    field.Resample(grid);
    const auto measureAt = [&](const Level & detail) {
      return blocks.MeasureSimilarity(
        { { grid, vectors }, grid.indexToPoint }, affine, { detail.unit, BlockMetric::MostBlocks });
    };
    double       similarity = measureAt(*plan.fixed);
    const double gain = similarityEarlier ? similarity - *similarityEarlier : HUGE_VAL;
    if (level + 1 < plans.size())
    {
      similarityEarlier = measureAt(*plans[level + 1].fixed);
    }
    metric->StartLevel(buffers);
    optimizer.StartLevel(*plan.fixed, affine);
    Regularization regularization;
    for (unsigned int iteration = 0; iteration < plan.iterations; ++iteration)
    {
      // Images that are only misaligned grow alike, and are then held back less.
      if (iteration % IterationsPerMeasurement == 0)
      {
        similarity = iteration == 0 ? similarity : measureAt(*plan.fixed);
        regularization = ChooseRegularization(options, dimension, similarity, gain);
        field.SetSmoothing(*plan.fixed, regularization.fieldSigma);
      }
      metric->ComputeForces();
      optimizer.Step(buffers, iteration, regularization.leastForce);
      field.TakeSmoothed(buffers.scratch);
      queued += plan.fixed->grid.region.PixelCount();
      if (queued - awaited > MostVoxelsInQueue / (bench.GetJob().GetDeviceInfo().IsGpu ? 1 : 16))
      {
        bench.GetJob().Wait();
        awaited = queued;
      }
      observer(level, iteration, static_cast<double>(queued) / work);
    }
  }
  if (largest != finest.region)
  {
    field.Resample(finest);
  }
  field.RemoveFolds();
  return buffers.otherScratch;
}
} // namespace itk::ocl::dense
