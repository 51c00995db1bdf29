// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/DenseStage.h"

#include "registration/Inputs.h"
#include "registration/dense/TiledSolver.h"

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

StoredVolume
RunDenseStage(BlockMetric &         blocks,
              const DenseOptions &  options,
              const Affine &        affine,
              const PointMap &      start,
              StoredVolume &        vectors,
              const StageObserver & observer)
{
  const ImagePair &            images = blocks.GetImages();
  const std::vector<LevelPlan> plans = PlanLevels(images, options, start != nullptr);
  const Workbench &            bench = images.bench;
  const unsigned int           dimension = bench.GetDimension();
  const Grid &                 finest = images.fixed.GetLevels().front().grid;
  const Region &               largest = plans.back().fixed->grid.region;

  std::optional<Solver> solver;
  if (!bench.StoresOnHost())
  {
    solver.emplace(images, options, vectors, largest, largest);
  }
  Field field(bench, vectors, solver ? StoredVolume{ solver->GetScratch() } : bench.Store(finest.region, dimension));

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
    const Level &     moving = images.moving.LevelFor(magnification * plan.fixed->unit);
    const Grid &      grid = plan.fixed->grid;
    field.Resample(grid);
    const auto measureAt = [&](const Level & detail) {
      return blocks.MeasureSimilarity(
        { { grid, field.GetVectors() }, grid.indexToPoint }, affine, { detail.unit, BlockMetric::MostBlocks });
    };
    double       similarity = measureAt(*plan.fixed);
    const double gain = similarityEarlier ? similarity - *similarityEarlier : HUGE_VAL;
    if (level + 1 < plans.size())
    {
      similarityEarlier = measureAt(*plans[level + 1].fixed);
    }
    std::optional<TiledSolver> tiles;
    solver ? solver->StartLevel(*plan.fixed, moving, affine, grid.region)
           : static_cast<void>(tiles.emplace(images, options, plan, moving, affine));
    const IterationObserver report = [&](unsigned int iteration) {
      queued += grid.region.PixelCount();
      if (queued - awaited > MostVoxelsInQueue / (bench.GetJob().GetDeviceInfo().IsGpu ? 1 : 16))
      {
        bench.GetJob().Wait();
        awaited = queued;
      }
      observer(level, iteration, static_cast<double>(queued) / work);
    };
    for (unsigned int iteration = 0; iteration < plan.iterations; iteration += IterationsPerMeasurement)
    {
      // Images that are only misaligned grow alike, and are then held back less.
      similarity = iteration == 0 ? similarity : measureAt(*plan.fixed);
      const Iterations iterations{ iteration,
                                   std::min(IterationsPerMeasurement, plan.iterations - iteration),
                                   ChooseRegularization(options, dimension, similarity, gain) };
      solver ? solver->Run(iterations, report) : tiles->Run(field, iterations, report);
    }
  }
  // The removal of folds takes some of the solver's memory.
  const std::optional<StoredVolume> spare = solver ? std::optional(StoredVolume{ solver->GetScratch() }) : std::nullopt;
  solver.reset();
  if (largest != finest.region)
  {
    field.Resample(finest);
  }
  field.RemoveFolds();
  vectors = field.GetVectors();
  return spare.value_or(field.GetScratch());
}
} // namespace itk::ocl::dense
