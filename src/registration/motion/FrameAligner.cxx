// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/motion/FrameAligner.h"

#include "KernelSources.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::motion
{
namespace
{
constexpr int MostIterations = 40;

/** Of the mean residual. Gaussian noise passes it once in twenty. */
constexpr double OutlierFactor = 2.5;

ResidualSums
SumParts(const float * parts, int count)
{
  ResidualSums sums{};
  for (std::size_t entry = 0; entry < count * sums.size(); ++entry)
  {
    sums[entry % sums.size()] += parts[entry];
  }
  return sums;
}
} // namespace

FrameAligner::FrameAligner(Job & job, unsigned int dimension, const FrameLevel & level, FrameMotion * motions)
  : m_Launcher(job, dimension, level.frames.ScalarCount())
  , m_Dimension(dimension)
  , m_Level(level)
  , m_Size(ToInt4(level.grid.region.size))
  , m_Count(static_cast<cl_int>(level.frames.region.size.back()))
  , m_Motions(motions)
{}

Kernel
FrameAligner::MakeKernel(const char * name) const
{
  return m_Launcher.MakeKernel(std::string(kernels::Position) + kernels::Spline + kernels::Space +
                                 kernels::SeparableSum + kernels::ImageGradient + kernels::MotionTypes +
                                 kernels::Motion,
                               name);
}

Volume
FrameAligner::SendStates(std::vector<FrameState> states) const
{
  const Grid & grid = m_Level.grid;
  for (int frame = 0; frame < m_Count; ++frame)
  {
    states[frame].toFrame = reg::ToAffineMap(grid.pointToIndex.After(m_Motions[frame].map).After(grid.indexToPoint));
  }
  return m_Launcher.Send(std::move(states));
}

void
FrameAligner::SearchShifts(const ReferenceLevel & reference)
{
  Extent reach{};
  for (unsigned int axis = 0; axis < m_Dimension; ++axis)
  {
    reach[axis] = m_Level.grid.region.size[axis] / (m_Dimension == 2 ? 3 : 4);
  }
  const Region       shifts = Region().Padded(reach);
  const std::int64_t tasks = shifts.PixelCount() * m_Count;
  const Volume       found = m_Launcher.Allocate(ScalarType::Float32, tasks);
  Kernel             kernel = this->MakeKernel("CorrelateShifts");
  kernel.SetArguments(m_Level.frames, m_Launcher.Send(reference.GetPixels()), m_Size, ToInt4(reach), m_Count, found);
  m_Launcher.Launch(kernel, m_Launcher.GroupsFor(tasks));

  const std::vector<float> correlations = m_Launcher.Receive<float>(found, tasks);
  auto                     next = correlations.begin();
  for (int frame = 0; frame < m_Count; ++frame)
  {
    double best = -HUGE_VAL;
    for (std::int64_t number = 0; number < shifts.PixelCount(); ++number)
    {
      // Of shifts that are as good, as along a stripe, the shortest wins.
      const Extent      index = shifts.IndexOf(number);
      const Coordinates shift{ 1.0 * index[0], 1.0 * index[1], 1.0 * index[2] };
      if (const double score = *next++ - 0.01 * reg::DistanceBetween(shift, {}); score > best)
      {
        best = score;
        m_Motions[frame].map.offset = Affine{ m_Level.grid.indexToPoint.matrix, {} }(shift);
      }
    }
  }
}

void
FrameAligner::Refine(const ReferenceLevel & reference, double tolerance)
{
  // The parts do not depend on the number of frames, and so neither does a frame's result.
  const auto   sampleCount = static_cast<cl_int>(reference.GetSamples().size());
  const auto   parts = static_cast<cl_int>(std::max<std::int64_t>(DivideUp(sampleCount, 4096), 1));
  const auto   floatsEach = parts * ResidualSums().size();
  const Volume samples = m_Launcher.Send(reference.GetSamples());
  const Volume results = m_Launcher.Allocate(ScalarType::Float32, floatsEach * m_Count);
  Kernel       kernel = this->MakeKernel("SumResiduals");

  const FrameState        first = reference.GetFirstState();
  std::vector<FrameState> states(m_Count, first);
  const auto              isActive = [](const FrameState & state) { return state.isActive != 0; };
  for (int iteration = 0; iteration < MostIterations && std::any_of(states.begin(), states.end(), isActive);
       ++iteration)
  {
    kernel.SetArguments(m_Level.frames,
                        m_Size,
                        ToFloat4(reference.GetMargin()),
                        samples,
                        sampleCount,
                        parts,
                        this->SendStates(states),
                        results);
    m_Launcher.Launch(kernel, std::int64_t{ parts } * m_Count);
    const std::vector<float> received = m_Launcher.Receive<float>(results, floatsEach * m_Count);
    for (int frame = 0; frame < m_Count; ++frame)
    {
      FrameState & state = states[frame];
      if (!isActive(state))
      {
        continue;
      }
      const ResidualSums sums = SumParts(&received[floatsEach * frame], parts);
      FrameMotion &      motion = m_Motions[frame];
      motion.misfit = sums[14] / sums[15];
      if (!std::isfinite(motion.misfit))
      {
        state.isActive = 0;
        continue;
      }
      const ReferenceLevel::Step step = reference.FindStep(sums);
      motion.map = motion.map.After(step.map);
      state.offset += static_cast<float>(step.offset / state.inverseGain);
      state.inverseGain = static_cast<float>(std::min(state.inverseGain / step.gain, 100.0 * first.inverseGain));
      // The first residuals are mostly those of the brightness.
      state.mostResidual =
        iteration == 0 ? HUGE_VALF : static_cast<float>(OutlierFactor * motion.misfit / std::min(step.gain, 1.0));
      state.isActive = iteration < 2 || step.length > tolerance;
    }
  }
}

std::vector<cl_float2>
FrameAligner::SumFrames() const
{
  const std::int64_t pixels = m_Level.grid.region.PixelCount();
  const Volume       sums = m_Launcher.Allocate(ScalarType::Float32, 2 * pixels);
  Kernel             kernel = this->MakeKernel("SumAlignedFrames");
  kernel.SetArguments(m_Level.frames, m_Size, m_Count, this->SendStates(std::vector<FrameState>(m_Count)), sums);
  m_Launcher.Launch(kernel, m_Launcher.GroupsFor(pixels));
  return m_Launcher.Receive<cl_float2>(sums, pixels);
}
} // namespace itk::ocl::motion
