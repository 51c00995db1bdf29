// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Term.h"

#include "KernelSources.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
constexpr std::int64_t MostSamples = 1 << 30;
/** Short enough for a display's watchdog. */
constexpr int MostSamplesPerLaunch = 1 << 20;
/** As in Evaluate.cl. */
constexpr int MostBatch = 64;
constexpr int FirstTableEntry = 8;
/** A GPU's group gets few samples while there are idle groups, because spreading their pulls takes all its items. */
constexpr int LeastBatch = 16;

Affine
TransposeOf(const Affine & map)
{
  Affine transpose;
  for (unsigned int entry = 0; entry < 16; ++entry)
  {
    transpose.matrix[entry / 4][entry % 4] = map.matrix[entry % 4][entry / 4];
  }
  return transpose;
}

Affine
DiagonalOf(const Coordinates & values, double factor = 1)
{
  Affine diagonal;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    diagonal.matrix[axis][axis] = values[axis] * factor;
  }
  return diagonal;
}

Volume
SendPointPairs(const LevelSetting & setting, const Grid & fixed, const Grid & moving)
{
  const Inputs &         inputs = setting.inputs;
  std::vector<cl_float4> indices;
  for (std::size_t pair = 0; pair < std::min(inputs.fixedPoints.size(), inputs.movingPoints.size()); ++pair)
  {
    indices.push_back(ToFloat4(fixed.pointToIndex(inputs.fixedPoints[pair])));
    indices.push_back(ToFloat4(moving.pointToIndex(inputs.movingPoints[pair])));
  }
  return indices.empty() ? Volume() : setting.launcher.Send(indices);
}
} // namespace

Term::Term(const LevelSetting & setting,
           const TermPlan &     plan,
           const LevelImage &   fixed,
           const LevelImage &   moving,
           int                  number,
           const Accumulators & accumulators)
  : m_Setting(setting)
  , m_Plan(plan)
  , m_Fixed(fixed)
  , m_Moving(moving)
  , m_Scene(this->MakeScene())
  , m_Points(SendPointPairs(setting, fixed.grid, moving.grid))
  , m_Routes(
      setting.initial.SendRoutes(setting.launcher,
                                 fixed.grid,
                                 setting.shape.pointToFrame,
                                 moving.grid.pointToIndex.After({ Affine::Identity().matrix, setting.shape.shift })))
  , m_MostGroups(setting.launcher.HasWideGroups() ? setting.launcher.GetMostGroups() : accumulators.copies)
  , m_Measure(this->MakeKernel("Measure"))
  , m_Differentiate(this->MakeKernel("Differentiate"))
{
  const cl_int halfSize = FirstTableEntry + plan.metric.tableSize;
  const Volume halves = setting.launcher.Zeros(ScalarType::Int64, 2 * halfSize);
  for (Kernel * kernel : { &m_Measure, &m_Differentiate })
  {
    this->SetWorld(*kernel, {});
    kernel->AddArguments(halves, halfSize);
  }
  m_Differentiate.AddArguments(
    ToInt4({ number, setting.shape.valueCount, accumulators.copies }), accumulators.sums, accumulators.outcomes);
}

Kernel
Term::MakeKernel(const char * name) const
{
  const std::string source = std::string(kernels::Position) + kernels::Spline + kernels::Deform + kernels::Space +
                             kernels::Probe + kernels::Transform + m_Setting.model.GetSource() + kernels::Sample +
                             m_Plan.metric.source + kernels::Evaluate + kernels::Sensitivity;
  Defines defines = m_Setting.model.GetDefines();
  defines.Append(m_Setting.initial.GetDefines()).Append(m_Plan.metric.defines);
  defines.Set("READS_IMAGES", m_Plan.metric.reads == Metric::Reads::Images);
  defines.Set("FIXED_ORDER", m_Plan.fixed.splineOrder).Set("MOVING_ORDER", m_Plan.moving.splineOrder);
  return m_Setting.launcher.MakeKernel(source, name, defines);
}

Term::Scene
Term::MakeScene() const
{
  const Affine &    toIndex = m_Moving.grid.pointToIndex;
  const Coordinates spacing = LengthsOfColumns(m_Moving.grid.indexToPoint);
  const auto &      scales = m_Plan.slopeScales;
  const double      unitSlope = m_Moving.range.GetWidth() *
                           std::max({ std::abs(scales[0]), std::abs(scales[1]), std::abs(scales[2]), 1.0 }) /
                           *std::min_element(spacing.begin(), spacing.begin() + m_Setting.inputs.GetDimension());
  const Affine scaling = DiagonalOf(scales, 1 / unitSlope);

  const Affine toFrame = m_Setting.shape.pointToFrame.After(m_Setting.initial.GetRouteToStage().affine);
  const Tuning tuning = m_Plan.metric.tune({ m_Setting.inputs, m_Fixed, m_Moving, unitSlope, toFrame });
  return { ToInt4(m_Fixed.grid.region.size),
           ToInt4(m_Moving.grid.region.size),
           ToInt4(m_Setting.shape.nodeCounts),
           m_Fixed.maskShape,
           m_Moving.maskShape,
           toIndex,
           m_Plan.scalesAlongImageAxes ? TransposeOf(toIndex).After(scaling) : scaling.After(TransposeOf(toIndex)),
           { ToFloat4(tuning[0]), ToFloat4(tuning[1]), ToFloat4(tuning[2]), ToFloat4(tuning[3]) } };
}

void
Term::SetWorld(Kernel & kernel, const Sampling & sampling) const
{
  const auto & [shapes, nodes] = m_Setting.initialDeformations;
  kernel.SetArguments(sampling, m_Scene, m_Fixed.pixels, m_Moving.pixels);
  kernel.AddArguments(IfAny{ m_Fixed.mask }, IfAny{ m_Moving.mask }, IfAny{ m_Fixed.cells }, IfAny{ m_Points });
  kernel.AddArguments(m_Routes, IfAny{ shapes }, IfAny{ nodes }, m_Setting.parameters);
}

Term::Sampling
Term::MakeSampling(Sampler::Kind kind, std::int64_t count) const
{
  if (count > MostSamples)
  {
    m_Setting.launcher.GetJob().Fail(std::to_string(count) + " samples are more than the " +
                                     std::to_string(MostSamples) +
                                     " that an iteration can take. Use a random ImageSampler, or a coarser grid.");
  }
  // The sums of 63 bits then have room for terms of a thousand on average.
  const double toFixedPoint = std::exp2(52 - std::ceil(std::log2(count)));

  Sampling sampling{};
  sampling.launch = ToInt4({ 0, count });
  sampling.method = ToInt4({ static_cast<int>(kind), 1, m_Fixed.cellCount });
  sampling.factors =
    ToFloat4({ toFixedPoint, toFixedPoint / m_Setting.shape.reach, m_Plan.leastValidShare, m_Plan.weight });
  return sampling;
}

Term::Sampling
Term::MakeSampling(const PointLattice & lattice) const
{
  Sampling sampling = this->MakeSampling(Sampler::Kind::Lattice, lattice.Count());
  sampling.counts = ToInt4(lattice.counts);
  sampling.low = ToFloat4(lattice.first);
  sampling.high = ToFloat4(lattice.step);
  return sampling;
}

Term::Sampling
Term::MakeSampling(const Draw & draw) const
{
  const Sampler & sampler = m_Plan.sampler;
  const Region &  box = m_Fixed.box;
  if (sampler.kind == Sampler::Kind::Lattice)
  {
    return this->MakeSampling(LatticeOfSteps(box, sampler.steps));
  }
  if (sampler.IsRandom() && draw.purpose == Draw::Purpose::Exact)
  {
    return this->MakeSampling(LatticeOfAbout(box, draw.number));
  }

  const bool        isConfined = sampler.regionSize && draw.purpose == Draw::Purpose::Iteration;
  const double      margin = sampler.kind == Sampler::Kind::RandomPixels ? 0.5 : 0;
  const Coordinates spacing = LengthsOfColumns(m_Fixed.grid.indexToPoint);
  Sampling          sampling = this->MakeSampling(sampler.kind, sampler.count);
  sampling.random = { { m_Setting.randomKey[0],
                        m_Setting.randomKey[1],
                        static_cast<cl_uint>(draw.number),
                        static_cast<cl_uint>(draw.purpose) } };
  sampling.counts = ToInt4(m_Fixed.cellsPerAxis);
  sampling.region.s[3] = isConfined;
  for (unsigned int axis = 0; axis < m_Setting.inputs.GetDimension(); ++axis)
  {
    const auto last = static_cast<double>(box.size[axis] - 1);
    sampling.low.s[axis] = static_cast<double>(box.index[axis]) - margin;
    sampling.high.s[axis] = static_cast<double>(box.index[axis]) + last + margin;
    sampling.region.s[axis] = isConfined ? std::min((*sampler.regionSize)[axis] / spacing[axis], last) : 0;
  }
  return sampling;
}

void
Term::Evaluate(const Draw & draw)
{
  const Launcher & launcher = m_Setting.launcher;
  Sampling         sampling = this->MakeSampling(draw);
  const int        count = sampling.launch.s[1];
  const int        batch = std::clamp(count / m_MostGroups, LeastBatch, MostBatch);
  for (Kernel * kernel : { &m_Measure, &m_Differentiate })
  {
    for (int first = 0; first < count; first += MostSamplesPerLaunch)
    {
      const int end = std::min(first + MostSamplesPerLaunch, count);
      sampling.launch = { { first, end, batch, m_Half } };
      kernel->SetArguments(sampling);
      launcher.Launch(*kernel, std::min<std::int64_t>(DivideUp(end - first, batch), m_MostGroups));
    }
  }
  m_Half = 1 - m_Half;
}

Volume
Term::PlaceFrames(const PointLattice & lattice, bool usesMask) const
{
  const Launcher & launcher = m_Setting.launcher;
  Sampling         sampling = this->MakeSampling(lattice);
  sampling.method.s[1] = usesMask;

  Volume frames = launcher.Allocate(ScalarType::Float32, 4 * lattice.Count());
  Kernel kernel = this->MakeKernel("PlaceFrames");
  this->SetWorld(kernel, sampling);
  kernel.AddArgument(frames);
  launcher.Launch(kernel, launcher.GroupsFor(lattice.Count()));
  return frames;
}
} // namespace itk::ocl::reg
