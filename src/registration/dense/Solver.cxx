// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Solver.h"

#include <algorithm>
#include <utility>

namespace itk::ocl::dense
{
std::int64_t
Solver::CountBytesPerVoxel(std::size_t pairs)
{
  // Two float4 to smooth in, Adam's moments, and the sum of several channels' forces.
  return 32 + 8 + (pairs > 1 ? 16 : 0);
}

Solver::Solver(const ImagePair &    images,
               const DenseOptions & options,
               const Volume &       field,
               const Region &       largest,
               const Region &       forMetric)
  : m_Bench(images.bench)
  , m_Metric(Metric::Create(options.metric, images, forMetric))
  , m_Optimizer(images, largest, ChooseForceSigma(options))
  , m_Relaxation(m_Bench)
{
  m_Buffers.field = field;
  m_Buffers.scratch = m_Bench.Allocate(largest, 4);
  m_Buffers.otherScratch = m_Bench.Allocate(Workbench::Line(std::max(4 * largest.PixelCount(), field.ScalarCount())));
  m_Buffers.forces = images.channels.size() > 1 ? m_Bench.Allocate(largest, 4) : m_Buffers.otherScratch;
}

void
Solver::StartLevel(const Level & fixed, const Level & moving, const Affine & affine, const Region & reach)
{
  m_Buffers.fixed = &fixed;
  m_Buffers.moving = &moving;
  m_Buffers.toMoving = MapIndices(fixed.grid, affine, moving.grid);
  m_Buffers.reach = reach;
  m_Metric->StartLevel(m_Buffers);
  m_Optimizer.StartLevel(fixed, affine);
}

void
Solver::Run(const Iterations & iterations, const IterationObserver & observer)
{
  const double sigma = iterations.regularization.fieldSigma;
  if (std::exchange(m_FieldSigma, sigma) != sigma)
  {
    m_Smoothing.emplace(m_Bench, Smoothing::Shape::Gaussian, sigma, std::initializer_list<const char *>());
    m_SmoothField.emplace(m_Smoothing->MakeKernel("SmoothField"));
  }
  m_Smoothing->StartLevel(*m_Buffers.fixed, sigma);
  for (unsigned int iteration = iterations.first; iteration < iterations.first + iterations.count; ++iteration)
  {
    m_Metric->ComputeForces();
    m_Optimizer.Step(m_Buffers, iteration, iterations.regularization.leastForce);
    m_Smoothing->SmoothPlanes(m_Buffers.otherScratch, m_Buffers.scratch);
    m_Smoothing->LaunchAlongZ(*m_SmoothField, m_Buffers.scratch, m_Buffers.otherScratch);
    m_Relaxation.Run(m_Buffers.fixed->GetSize(), m_Buffers.otherScratch, m_Buffers.field);
    observer(iteration);
  }
}
} // namespace itk::ocl::dense
