// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Term.h"

#include "KernelSources.h"
#include "registration/OptionError.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace itk::ocl::reg
{
namespace
{
constexpr std::int64_t MostSamples = 1 << 30;
/** Short enough for a display's watchdog. */
constexpr int          MostSamplesPerLaunch = 1 << 20;
constexpr std::int64_t MostProductsPerLaunch = std::int64_t{ 1 } << 35;
/** A GPU's group gets few samples while there are idle groups, because adding their gradients takes all its items. */
constexpr int SmallestBatch = 16;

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
DiagonalOf(const Coordinates & values, double factor)
{
  Affine diagonal;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    diagonal.matrix[axis][axis] = values[axis] * factor;
  }
  return diagonal;
}

Volume
SendPointPairs(const LevelContext & context, const Grid & fixed, const Grid & moving)
{
  const Inputs &         inputs = context.inputs;
  std::vector<PointPair> pairs(std::min(inputs.fixedPoints.size(), inputs.movingPoints.size()));
  for (std::size_t pair = 0; pair < pairs.size(); ++pair)
  {
    pairs[pair].fixed = ToFloat4(fixed.pointToIndex(inputs.fixedPoints[pair]));
    pairs[pair].moving = ToFloat4(moving.pointToIndex(inputs.movingPoints[pair]));
  }
  return pairs.empty() ? Volume() : context.launcher.Send(pairs);
}

/** Under a mask, it is centred as elastix's is: on the pixels round the mask's bounding box in physical space. */
PointLattice
PlaceLattice(Job & job, const TermPlan & plan, const LevelImage & fixed)
{
  const SamplerOptions & sampler = plan.options.sampler;
  if (sampler.kind != SamplerOptions::Kind::Lattice || !plan.fixed.mask || sampler.steps == SamplerOptions().steps)
  {
    return LatticeOfSteps(fixed.cells.box, sampler.steps);
  }
  const Region               bounds = fixed.mask.FindBounds(job);
  const unsigned int         dimension = plan.fixed.mask->dimension;
  std::array<Coordinates, 2> edges{};
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    edges[0][axis] = static_cast<double>(bounds.index[axis]) - 0.5;
    edges[1][axis] = static_cast<double>(bounds.End(axis)) - 0.5;
  }
  edges = MapBox(fixed.grid.pointToIndex, MapBox(plan.fixed.mask->grid.indexToPoint, edges));

  constexpr double roundOff = 1e-9;
  Region           region = fixed.grid.region;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    const auto last = static_cast<double>(region.size[axis] - 1);
    region.index[axis] = std::llround(std::clamp(std::floor(edges[0][axis] + roundOff), 0.0, last));
    region.size[axis] =
      std::llround(std::clamp(std::ceil(edges[1][axis] - roundOff), 0.0, last)) + 1 - region.index[axis];
  }
  return LatticeOfSteps(region, sampler.steps);
}
} // namespace

std::int64_t
TermPlan::CountExactFrameSamples(std::int64_t count) const
{
  // A groupwise metric stores its samples, and these already have far less noise than an iteration's.
  constexpr std::int64_t timesRandom = 16;
  constexpr std::int64_t most = 1 << 17;
  return options.metric.compareFrames ? std::min({ count, timesRandom * options.sampler.count, most })
                                      : DivideUp(count, this->CountFrames());
}

std::int64_t
TermPlan::CountMostFrameSamples() const
{
  // LatticeOfAbout() may give twice as many as it is asked for.
  const Region       pixels = FrameGridOf({ fixed.GetLayout().region, {}, {} }).region;
  const std::int64_t exact = std::min(2 * this->CountExactFrameSamples(MostSamples), pixels.PixelCount());
  return this->IsRandom() ? std::max<std::int64_t>(options.sampler.count, exact)
                          : LatticeOfSteps(pixels, options.sampler.steps).Count();
}

bool
TermPlan::CanBeFused(const TransformModel::Shape & shape) const
{
  // With more, the kernels take far longer than their launches.
  constexpr int mostSamples = 1 << 14;
  return this->IsRandom() && options.sampler.count <= mostSamples && !this->ReadsPatches() && !shape.time &&
         shape.constantCount == 0;
}

int
TermPlan::CountPatches() const
{
  // All of an iteration's, if that is affordable, because then both of its passes share them.
  constexpr int least = 1024;
  constexpr int most = 8192;
  return std::clamp<int>(options.sampler.count, least, most) + LargestBatch;
}

std::uint64_t
TermPlan::CountPatchBytes() const
{
  const int count = this->ReadsPatches() ? this->CountPatches() : 0;
  return Patches::CountBytes(fixed, count) + Patches::CountBytes(moving, count) + sizeof(PointPair) * count;
}

Term::Term(const LevelContext & context,
           const TermPlan &     plan,
           const LevelImage &   fixed,
           const LevelImage &   moving,
           int                  number,
           const Accumulators & accumulators)
  : m_Context(context)
  , m_Plan(plan)
  , m_Fixed(fixed)
  , m_Moving(moving)
  , m_Lattice(PlaceLattice(context.launcher.GetJob(), plan, fixed))
  , m_Points(SendPointPairs(context, fixed.grid, moving.grid))
  , m_Routes(
      context.initial.SendRoutes(context.launcher,
                                 fixed.grid,
                                 context.shape.toTransformSpace,
                                 moving.grid.pointToIndex.After({ Affine::Identity().matrix, context.shape.shift })))
  , m_MostGroups(context.launcher.HasWideGroups() ? context.launcher.GetMostGroups()
                 : context.shape.time             ? plan.CountFrames()
                                                  : accumulators.layout.copyCount)
  , m_Measure(this->MakeKernel("Measure"))
  , m_Differentiate(this->MakeKernel("Differentiate"))
  , m_Number(number)
  , m_Sums(accumulators.sums)
{
  if (context.shape.time)
  {
    m_Frames.emplace(context.launcher, context.shape, plan.CountFrames(), context.parameters);
  }
  const Volume & sums = m_Frames ? m_Frames->GetSums() : m_Sums;
  if (plan.ReadsPatches())
  {
    const int count = plan.CountPatches();
    m_Patches.emplace(PatchTransfer{ { context.launcher, fixed, plan.fixed, count },
                                     { context.launcher, moving, plan.moving, count },
                                     context.launcher.Allocate(ScalarType::UInt8, sizeof(PointPair) * count),
                                     this->MakeKernel("LocateSamples") });
    this->SetMetricArguments(m_Patches->locate, {});
    m_Patches->locate.AddArgument(m_Patches->places);
  }
  this->SetMetricArguments(m_Measure, {});
  this->SetMetricArguments(m_Differentiate, {});

  const Metric & metric = plan.options.metric;
  if (metric.compareFrames)
  {
    const FrameMatrices & matrices =
      m_Matrices.emplace(context.launcher, plan.CountFrames(), plan.CountMostFrameSamples());
    m_CompareFrames = metric.compareFrames(matrices, moving);
    m_Measure.AddArgument(matrices.values);
    m_Differentiate.AddArguments(matrices.slopes, matrices.totals, matrices.groupCount);
  }
  else
  {
    const cl_int bufferSize = FirstTableEntry + metric.tableSize;
    m_Statistics = context.launcher.Zeros(ScalarType::Int64, 2 * bufferSize);
    m_Measure.AddArguments(m_Statistics, bufferSize);
    m_Differentiate.AddArguments(m_Statistics, bufferSize, accumulators.layout);
  }
  m_Differentiate.AddArguments(number, sums, accumulators.termValues);
}

Kernel
Term::MakeKernel(const char * name, const std::string & unit, const Defines & unitDefines) const
{
  const Metric & metric = m_Plan.options.metric;
  std::string    source = std::string(kernels::Position) + kernels::Spline + kernels::Deform + kernels::Space +
                       kernels::SeparableSum + kernels::ImageGradient + kernels::Transform +
                       m_Context.model.GetSource() + metric.constantsSource + kernels::Sample + kernels::Table +
                       metric.source;
  if (!metric.compareFrames)
  {
    source.append(kernels::Evaluate).append(unit.empty() ? kernels::EvaluateKernels : unit);
  }
  if (unit.empty())
  {
    source.append(kernels::JacobianTerms).append(m_Plan.ReadsPatches() ? kernels::Patches : "");
  }
  Defines defines = m_Context.model.GetDefines();
  defines.Append(m_Context.initial.GetDefines()).Append(metric.defines).Append(unitDefines);
  defines.Set("READS_IMAGES", metric.reads == Metric::Reads::Images).Set("READS_PATCHES", m_Plan.ReadsPatches());
  defines.Set("READS_CONTROL_POINTS", metric.reads == Metric::Reads::ControlPoints);
  defines.Set("IS_SERIES", m_Context.shape.time.has_value()).Set("COMPARES_FRAMES", metric.compareFrames != nullptr);
  defines.Set("KEEPS_SAMPLES", !unit.empty()).Set("CAN_USE_REGION", m_Plan.options.sampler.regionSize.has_value());
  defines.Set("FIXED_ORDER", m_Plan.fixed.splineOrder).Set("MOVING_ORDER", m_Plan.moving.splineOrder);
  return m_Context.launcher.MakeKernel(source, name, defines);
}

void
Term::SetMetricArguments(Kernel & kernel, const Sampling & sampling) const
{
  const TermOptions & options = m_Plan.options;
  const Coordinates   spacing = LengthsOfColumns(m_Moving.grid.indexToPoint);
  const Coordinates & scales = options.gradientScales;
  const double        unitGradient = m_Moving.range.GetWidth() *
                              std::max({ std::abs(scales[0]), std::abs(scales[1]), std::abs(scales[2]), 1.0 }) /
                              *std::min_element(spacing.begin(), spacing.begin() + m_Context.inputs.GetDimension());
  const Affine scaling = DiagonalOf(scales, 1 / unitGradient);
  const Affine toPhysical = TransposeOf(m_Moving.grid.pointToIndex);

  LevelGeometry geometry{};
  geometry.fixedSize = ToInt4(m_Fixed.grid.region.size);
  geometry.movingSize = ToInt4(m_Moving.grid.region.size);
  geometry.nodeCounts = ToInt4(m_Context.shape.nodeCounts);
  geometry.frameValueCount = static_cast<int>(m_Context.shape.CountFrameValues());
  geometry.fixedMask = m_Fixed.mask.shape;
  geometry.movingMask = m_Moving.mask.shape;
  geometry.shiftToMoving = ToAffineMap(m_Moving.grid.pointToIndex);
  geometry.gradientToPhysical =
    ToAffineMap(options.scalesAlongImageAxes ? toPhysical.After(scaling) : scaling.After(toPhysical));
  kernel.SetArguments(sampling, geometry);

  const Affine toTransformSpace = m_Context.shape.toTransformSpace.After(
    m_Context.initial.RouteToOptimizedTransform(m_Context.initial.GetChain()).affine);
  const Affine toMovingSpace =
    Affine{ Affine::Identity().matrix, m_Context.shape.shift }.After(m_Context.initial.GetChain().exit.affine);
  options.metric.addConstants({ m_Context.inputs,
                                m_Fixed,
                                m_Moving,
                                unitGradient,
                                toTransformSpace,
                                toMovingSpace,
                                m_Context.shape.controlPoints },
                              kernel);

  const auto & [shapes, nodes] = m_Context.initialDeformations;
  kernel.AddArgument(IfAny{ m_Patches ? m_Patches->fixed.GetVolume() : m_Fixed.pixels });
  kernel.AddArgument(IfAny{ m_Patches ? m_Patches->moving.GetVolume() : m_Moving.pixels });
  kernel.AddArguments(IfAny{ m_Fixed.mask.volume }, IfAny{ m_Moving.mask.volume });
  kernel.AddArguments(IfAny{ m_Fixed.cells.numbers }, IfAny{ m_Points }, m_Routes);
  kernel.AddArguments(IfAny{ shapes }, IfAny{ nodes }, m_Frames ? m_Frames->GetValues() : m_Context.parameters);
}

Sampling
Term::MakeSampling(int kind, std::int64_t perFrame) const
{
  const std::int64_t count = perFrame * m_Plan.CountFrames();
  if (count > MostSamples)
  {
    FailStage(m_Context.launcher.GetJob(),
              std::to_string(count) + " samples are more than the " + std::to_string(MostSamples) +
                " that an iteration can take. Use random samples, or a coarser lattice.",
              { Option::Sampler });
  }
  // The sums of 63 bits then have room for terms of a thousand on average.
  const double toFixedPoint = std::exp2(52 - std::ceil(std::log2(count)));

  Sampling sampling{};
  sampling.kind = kind;
  sampling.usesMask = true;
  sampling.cellCount = m_Fixed.cells.count;
  sampling.end = static_cast<int>(count);
  sampling.samplesPerFrame = static_cast<int>(perFrame);
  sampling.valueToFixedPoint = toFixedPoint;
  sampling.gradientToFixedPoint = toFixedPoint / m_Context.shape.reach;
  sampling.leastValidShare = kind == AtGivenPoints ? 0 : m_Plan.options.leastValidShare;
  sampling.weight = m_Plan.options.weight;
  return sampling;
}

Sampling
Term::MakeSampling(const PointLattice & lattice) const
{
  Sampling sampling = this->MakeSampling(OnLattice, lattice.Count());
  sampling.latticeSize = ToInt4(lattice.counts);
  sampling.latticeStart = ToFloat4(lattice.first);
  sampling.latticeStep = ToFloat4(lattice.step);
  return sampling;
}

Sampling
Term::MakeSampling(const SampleSet & samples) const
{
  const SamplerOptions & sampler = m_Plan.options.sampler;
  const Region &         box = m_Fixed.cells.box;
  if (m_Plan.options.metric.reads == Metric::Reads::Points)
  {
    return this->MakeSampling(AtGivenPoints, static_cast<std::int64_t>(m_Context.inputs.fixedPoints.size()));
  }
  if (m_Plan.options.metric.reads == Metric::Reads::ControlPoints)
  {
    return this->MakeSampling(AtControlPoints, m_Context.shape.valueCount / 4);
  }
  if (sampler.kind == SamplerOptions::Kind::Lattice)
  {
    return this->MakeSampling(m_Lattice);
  }
  if (samples.purpose == SampleSet::Purpose::Exact)
  {
    return this->MakeSampling(LatticeOfAbout(box, m_Plan.CountExactFrameSamples(samples.number)));
  }

  const bool         takesPixels = sampler.kind == SamplerOptions::Kind::RandomPixels;
  const double       margin = takesPixels ? 0.5 : 0;
  const Coordinates  spacing = LengthsOfColumns(m_Fixed.grid.indexToPoint);
  const Coordinates  regionSize = sampler.regionSize.value_or(Coordinates{});
  const std::int64_t count = m_Matrices ? sampler.count : DivideUp(sampler.count, m_Plan.CountFrames());
  Sampling           sampling = this->MakeSampling(takesPixels ? AtRandomPixels : AtRandomCoordinates, count);
  sampling.random = m_Context.random;
  sampling.random.number = samples.number;
  sampling.random.purpose = static_cast<cl_uint>(samples.purpose);
  sampling.cellsPerAxis = ToInt4(m_Fixed.cells.perAxis);
  sampling.usesRegion = sampler.regionSize && samples.purpose == SampleSet::Purpose::Iteration;
  for (unsigned int axis = 0; axis < m_Context.inputs.GetDimension(); ++axis)
  {
    const auto last = static_cast<double>(box.size[axis] - 1);
    sampling.boxLow.s[axis] = static_cast<double>(box.index[axis]) - margin;
    sampling.boxHigh.s[axis] = static_cast<double>(box.index[axis]) + last + margin;
    sampling.regionSize.s[axis] = std::min(regionSize[axis] / spacing[axis], last);
  }
  return sampling;
}

void
Term::SendPatches(const Sampling & sampling)
{
  const Launcher & launcher = m_Context.launcher;
  const int        count = sampling.end - sampling.first;
  auto & [fixed, moving, places, locate] = m_Patches.value();
  locate.SetArguments(sampling);
  launcher.Launch(locate, launcher.GroupsFor(count));
  const std::vector<PointPair> found = launcher.Receive<PointPair>(places, count);
  fixed.Send(found, &PointPair::fixed);
  moving.Send(found, &PointPair::moving);
}

void
Term::Launch(Kernel & kernel, Sampling sampling)
{
  const int count = sampling.end;
  // Each sample of a spline through landmarks is multiplied by all its constants.
  const auto most = std::min<std::int64_t>(m_Patches ? m_Plan.CountPatches() : MostSamplesPerLaunch,
                                           MostProductsPerLaunch / (m_Context.shape.constantCount + 1));
  const int  perLaunch = static_cast<int>(most) / sampling.batchSize * sampling.batchSize;
  const bool hasItsPatches = &kernel == &m_Differentiate && count <= perLaunch;
  for (sampling.first = 0; sampling.first < count; sampling.first = sampling.end)
  {
    sampling.end = std::min(sampling.first + perLaunch, count);
    if (m_Patches && !hasItsPatches)
    {
      this->SendPatches(sampling);
    }
    kernel.SetArguments(sampling);

    // On a CPU, a group's number says which frame it takes.
    const std::int64_t batches = DivideUp(sampling.end - sampling.first, sampling.batchSize);
    const bool         isByFrame = m_Frames && !m_Context.launcher.HasWideGroups();
    m_Context.launcher.Launch(kernel, isByFrame ? m_MostGroups : std::min<std::int64_t>(batches, m_MostGroups));
  }
}

Sampling
Term::StartEvaluations(const SampleSet & samples, int count)
{
  Sampling sampling = this->MakeSampling(samples);
  sampling.batchSize = std::clamp<int>(sampling.end / m_MostGroups, SmallestBatch, LargestBatch);
  sampling.statisticsBuffer = std::exchange(m_StatisticsBuffer, (m_StatisticsBuffer + count) % 2);
  return sampling;
}

int
Term::StartFusedRun(Kernel & kernel, const SampleSet & samples, int count, const Volume & keptSamples)
{
  const Sampling sampling = this->StartEvaluations(samples, count);
  this->SetMetricArguments(kernel, sampling);
  kernel.AddArguments(m_Statistics, cl_int{ FirstTableEntry + m_Plan.options.metric.tableSize }, keptSamples);
  return static_cast<int>(DivideUp(sampling.end, sampling.batchSize));
}

void
Term::Evaluate(const SampleSet & samples)
{
  Sampling sampling = this->StartEvaluations(samples, 1);
  if (m_Frames)
  {
    sampling.frameStride =
      static_cast<int>(DivideUp(sampling.samplesPerFrame, sampling.batchSize) * sampling.batchSize);
    sampling.end = sampling.frameStride * m_Plan.CountFrames();
    m_Frames->Interpolate();
  }
  this->Launch(m_Measure, sampling);
  if (m_CompareFrames)
  {
    m_CompareFrames(sampling.samplesPerFrame);
  }
  this->Launch(m_Differentiate, sampling);
  if (m_Frames)
  {
    m_Frames->Gather(m_Sums, m_Number, m_Plan.options.keepsMeanTransform);
  }
}

Volume
Term::PlacePoints(const PointLattice & lattice, int frames, bool usesMask) const
{
  const Launcher & launcher = m_Context.launcher;
  Sampling         sampling = this->MakeSampling(lattice);
  sampling.usesMask = usesMask;
  sampling.end = sampling.samplesPerFrame * frames;

  Volume points = launcher.Allocate(ScalarType::Float32, 4 * std::int64_t{ sampling.end });
  Kernel kernel = this->MakeKernel("PlacePoints");
  this->SetMetricArguments(kernel, sampling);
  kernel.AddArgument(points);
  launcher.Launch(kernel, launcher.GroupsFor(sampling.end));
  return points;
}
} // namespace itk::ocl::reg
