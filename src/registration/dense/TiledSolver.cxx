// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/TiledSolver.h"

#include "detail/itkOclGatherOps.h"
#include "registration/dense/Parts.h"

#include <algorithm>

namespace itk::ocl::dense
{
struct TiledSolver::Workspace
{
  Level  fixed;
  Level  moving;
  Volume field;
  Solver solver;
};

TiledSolver::TiledSolver(const ImagePair &    images,
                         const DenseOptions & options,
                         const LevelPlan &    plan,
                         const Level &        moving,
                         const Affine &       affine)
  : m_Images(images)
  , m_Options(options)
  , m_Plan(plan)
  , m_Moving(moving)
  , m_Affine(affine)
  , m_Tiling(images, options.metric, *plan.fixed, moving, affine)
{}

void
TiledSolver::Run(Field & field, const Iterations & iterations, const IterationObserver & observer)
{
  const Workbench &        bench = m_Images.bench;
  const Tiling::Capacity & capacity = m_Tiling.GetCapacity();
  const Region             largest = Workbench::Line(capacity.region);
  const Volume             vectors = bench.Allocate(largest, bench.GetDimension());
  Workspace                workspace{ AllocatePart(bench, *m_Plan.fixed, capacity.region),
                       AllocatePart(bench, m_Moving, capacity.moving),
                       vectors,
                       { m_Images, m_Options, vectors, largest, Workbench::Line(capacity.metric) } };

  const unsigned int end = iterations.first + iterations.count;
  for (unsigned int first = iterations.first; first < end;)
  {
    const unsigned int most = std::min(m_Tiling.GetIterationsPerVisit(), end - first);
    first += this->Sweep(workspace, field, { first, most, iterations.regularization }, observer);
  }
}

void
TiledSolver::Start(Workspace & workspace, const Field & field, const Tile & tile, const Region & region) const
{
  Job & job = m_Images.bench.GetJob();
  job.Wait();
  UploadPart(job, *m_Plan.fixed, region, workspace.fixed);
  UploadPart(job, m_Moving, tile.moving, workspace.moving);
  UploadPart(job, field.GetVectors(), region, workspace.field);
  workspace.solver.StartLevel(workspace.fixed, workspace.moving, m_Affine, RelativeTo(region, tile.reach));
}

unsigned int
TiledSolver::Sweep(Workspace & workspace, Field & field, Iterations iterations, const IterationObserver & observer)
{
  Job &                   job = m_Images.bench.GetJob();
  Solver &                solver = workspace.solver;
  const Region &          whole = m_Plan.fixed->grid.region;
  const std::vector<Tile> tiles = m_Tiling.ListTiles(field.GetVectors());
  if (Metric & metric = solver.GetMetric(); metric.StartTotals(whole.PixelCount(), tiles.size()))
  {
    for (const Tile & tile : tiles)
    {
      this->Start(workspace, field, tile, tile.core);
      metric.AddToTotals();
    }
    // The totals serve the whole visit, and change fastest at the start of a level.
    iterations.count = std::min(iterations.count, iterations.first / 2 + 1);
  }

  const bool keepsMoments = iterations.first + iterations.count < m_Plan.iterations;
  if (keepsMoments && !m_SpareMoments.Exists())
  {
    m_SpareMoments = StoreOnHost(solver.GetMoments().With(whole));
  }
  unsigned int reported = 0;
  for (std::size_t number = 0; number < tiles.size(); ++number)
  {
    const Tile & tile = tiles[number];
    this->Start(workspace, field, tile, tile.region);
    if (iterations.first > 0)
    {
      UploadPart(job, m_Moments, tile.region, solver.GetMoments());
    }
    solver.Run(iterations, [](unsigned int) {});

    const auto keepCore = [&](const Volume & result, const StoredVolume & onHost) {
      const Volume core{ onHost.With(tile.core), solver.GetScratch().buffer };
      Gather(job, { onHost.With(tile.region), result.buffer }, core);
      job.Wait();
      job.DownloadBlock(core, onHost, onHost.onHost.get());
    };
    keepCore(workspace.field, field.GetScratch());
    if (keepsMoments)
    {
      keepCore(solver.GetMoments(), m_SpareMoments);
    }
    while (reported < iterations.count * (number + 1) / tiles.size())
    {
      observer(iterations.first + reported++);
    }
  }
  field.TakeScratch();
  std::swap(m_Moments, m_SpareMoments);
  return iterations.count;
}
} // namespace itk::ocl::dense
