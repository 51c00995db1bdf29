// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "mapping/Mapper.h"

#include "KernelSources.h"
#include "mapping/NodeBuffer.h"
#include "mapping/ItemLayout.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace itk::ocl
{
namespace
{
/** Past this many pixels of displacement, float places a point worse than the tolerance allows. */
constexpr double LargestFloatShift = 128;

/** A launch holds so few pixels that cost more than this, that each needs its own item to keep a GPU busy. */
constexpr std::int64_t MostCostInRuns = 1 << 14;

/** More planes than the faces of a few boxes are cheaper to map all at once. */
constexpr std::size_t MostUnsettledPlanes = 16;

/** The pixels that the host maps at a time: enough for a launch, and a small share of a large block's memory. */
std::int64_t
HostMappedPixels(const Region & block)
{
  return std::clamp<std::int64_t>(block.PixelCount() / 32, 256, 1 << 20);
}

std::vector<Target>
TargetsOf(const Chain & chain, const std::vector<Region> & nodes, const Target & last)
{
  std::vector<Target> targets;
  for (const auto & [deformation, entry] : chain.steps)
  {
    Target target{ entry.Then(deformation->grid.pointToIndex), last.dimension, {}, TiesOfDeformation(*deformation) };
    target.route.stock = [toIndex = deformation->stockIndex, toPoint = entry.stock](const Extent & pixel) {
      return toIndex(toPoint(pixel));
    };
    // A spline's position then splits into its first node and the fraction that the weights need.
    const double   lead = std::max(static_cast<int>(deformation->kind) - 1, 0) / 2.0;
    const Extent & firstNode = nodes[targets.size()].index;
    std::transform(
      firstNode.begin(), firstNode.end(), target.corner.begin(), [lead](double start) { return start + lead; });
    targets.push_back(std::move(target));
  }
  targets.push_back(last);
  return targets;
}

/** The furthest that displacements move a position, in pixels of its grid. */
double
LargestShift(const std::vector<Target> & targets, const NodeBuffer & nodes)
{
  const std::vector<double> displacements = nodes.FindLargestDisplacements();
  double                    largest = 0;
  for (const Target & target : targets)
  {
    for (std::size_t step = 0; step < target.route.gains.size(); ++step)
    {
      for (const Coordinates & row : target.route.gains[step].matrix)
      {
        const auto [low, high] = std::minmax_element(row.begin(), row.end());
        largest = std::max(largest, std::max(-*low, *high) * displacements[step]);
      }
    }
  }
  return largest;
}

/** Column by column: for each target, the slope of its route and then its gain from each earlier step. */
std::vector<double>
MatricesOf(const std::vector<Target> & targets)
{
  std::vector<double> entries;
  for (std::size_t index = 0; index < targets.size(); ++index)
  {
    std::vector<Affine> maps = targets[index].route.gains;
    maps.resize(index);
    maps.insert(maps.begin(), targets[index].route.affine);
    for (const Affine & map : maps)
    {
      for (unsigned int entry = 0; entry < MaximumDimension * MaximumDimension; ++entry)
      {
        entries.push_back(map.matrix[entry % MaximumDimension][entry / MaximumDimension]);
      }
    }
  }
  return entries;
}

/** What describes the deformations on the device. */
struct DeformationVolumes
{
  Volume nodes;
  Volume shapes;
  Volume matrices;
};

class Mapper
{
public:
  Mapper(Job & job, const Volume & output, const Grid & grid, const MappedKernel & kernel)
    : m_Job(job)
    , m_Output(output)
    , m_Grid(grid)
    , m_Kernel(kernel)
  {}

  /** Does nothing, and says so, if only the host can place the points well enough. */
  bool
  MapOnDevice(const Chain &               chain,
              const std::vector<Region> & nodeRegions,
              const std::vector<Target> & targets,
              const PositionTables &      tables) const
  {
    ScalarType                real = tables.FitsFixedPoint(m_Output.region) ? m_Kernel.real : ScalarType::Float64;
    std::optional<NodeBuffer> nodes(std::in_place, m_Job, chain, nodeRegions, m_Output.dimension, real);
    const bool floatFallsShort = real == ScalarType::Float32 && LargestShift(targets, *nodes) > LargestFloatShift;
    if (floatFallsShort && m_Job.GetDeviceInfo().HasDouble)
    {
      real = ScalarType::Float64;
      nodes.emplace(m_Job, chain, nodeRegions, m_Output.dimension, real);
    }
    else if (floatFallsShort && m_Kernel.stockLine)
    {
      return false;
    }
    const bool         hasDeformations = !chain.steps.empty();
    DeformationVolumes volumes;
    if (hasDeformations || m_Kernel.readsSlopes)
    {
      volumes.matrices = SendReals(m_Job, MatricesOf(targets), real);
    }
    if (hasDeformations)
    {
      volumes.nodes = nodes->Send();
      volumes.shapes = m_Job.SendConstants(nodes->GetShapes().data(), ScalarType::Int64, nodes->GetShapes().size());
    }
    nodes.reset();

    std::string  kinds;
    std::int64_t cost = m_Kernel.costPerPixel;
    for (const Chain::Step & step : chain.steps)
    {
      const int kind = static_cast<int>(step.deformation->kind);
      kinds += std::to_string(kind) + ',';
      cost += 64 + 8 * static_cast<std::int64_t>(step.entry.gains.size()) +
              8 * (step.deformation->kind == Deformation::Kind::Landmarks
                     ? 2 * step.deformation->grid.region.PixelCount()
                     : std::lround(std::pow(std::abs(kind) + 1, m_Output.dimension)));
    }
    const bool         hasRuns = cost <= MostCostInRuns;
    const unsigned int dimension = m_Output.dimension;
    const bool         reusesPlanes = hasRuns && hasDeformations &&
                              chain.steps[0].deformation->kind > Deformation::Kind::NearestField &&
                              (dimension == 2 || dimension == 3) && tables.IsAlignedWith(0, dimension - 1);
    const ItemLayout items =
      !hasRuns ? ItemLayout::ByPixel(dimension)
      : reusesPlanes
        ? ItemLayout::AcrossPlanes(dimension)
        : ItemLayout::Following(
            m_Job, m_Output, targets.back().route.affine.After(m_Grid.indexToPoint), m_Kernel.canTranspose);
    Defines defines = this->MakeDefines(real, items, volumes.nodes.ScalarCount());
    defines.Set("DEFORMATIONS", static_cast<std::int64_t>(chain.steps.size()))
      .Set("DEFORMATION_KINDS", kinds + '0')
      .Set("REUSES_PLANES", reusesPlanes)
      .Set("FIELDS_REPEAT_EDGE", m_Kernel.fieldEdge == FieldEdge::Repeated);
    if (reusesPlanes && real == ScalarType::Float32 && m_Job.GetDeviceInfo().Platform == "NVIDIA CUDA")
    {
      // Left alone, the compiler takes over 100 registers, and too few items are at work to hide the loads.
      defines.AddOption("-cl-nv-maxrregcount=80");
    }

    const std::vector<Region> blocks = SplitIntoBlocks(m_Output.region, cost);
    Job::Steps                steps(m_Job, blocks.size());
    for (const Region & block : blocks)
    {
      if (const auto slopes = real == ScalarType::Float32 ? tables.FindSlopes(block) : std::nullopt)
      {
        this->Launch(Defines(defines).Set("TERMS", "SLOPES"), block, items, real, *slopes, volumes);
      }
      else
      {
        this->Launch(
          Defines(defines).Set("TERMS", "TABLES"), block, items, real, tables.Send(m_Job, block, real), volumes);
      }
      steps.Next();
    }
    return true;
  }

  /** Unlike a few planes of ties, this shows in the filter's execution site. */
  void
  MapAllOnHost() const
  {
    m_Job.NoteHostMapping();
    this->MapOnHost(m_Output.region);
  }

  void
  MapOnHost(const Region & region) const
  {
    m_Job.CountHostMapping(region.PixelCount());
    const ItemLayout items = ItemLayout::ByPixel(m_Output.dimension);
    Defines          defines = this->MakeDefines(m_Kernel.real, items, 0);
    defines.Set("TERMS", "POSITIONS").Set("DEFORMATIONS", 0).Set("DEFORMATION_KINDS", 0).Set("REUSES_PLANES", 0);

    const std::vector<Region> blocks =
      SplitIntoBlocks(region, m_Kernel.costPerPixel, HostMappedPixels(m_Output.region));
    Job::Steps steps(m_Job, blocks.size());
    for (const Region & block : blocks)
    {
      const Volume positions = SendHostPositions(m_Job, block, m_Kernel.stockLine, m_Kernel.target, m_Kernel.real);
      // This frees the host's copy, and the kernel then runs while the host maps the next block.
      m_Job.Wait();
      this->Launch(defines, block, items, m_Kernel.real, positions, {});
      steps.Next();
    }
  }

private:
  Defines
  MakeDefines(ScalarType real, const ItemLayout & items, std::int64_t nodeScalars) const
  {
    Defines defines = PixelDefines(m_Job, m_Kernel.input, m_Output, real, nodeScalars);
    defines.Set("DIMENSION", m_Output.dimension)
      .Set("INPUT_DIMENSION", m_Kernel.target.dimension)
      .Set("COMPONENTS", m_Output.components);
    defines.Set("TRANSPOSED_ITEMS", items.transposedItems);
    return defines.Set("RUN_AXIS", items.runAxis).Set("RUN", items.runLength).Append(m_Kernel.defines);
  }

  template <typename TTerms>
  void
  Launch(const Defines &            defines,
         const Region &             block,
         const ItemLayout &         items,
         ScalarType                 real,
         const TTerms &             terms,
         const DeformationVolumes & volumes) const
  {
    Kernel kernel(m_Job,
                  ProgramSource({ kernels::Block,
                                  kernels::Position,
                                  kernels::Spline,
                                  kernels::Deform,
                                  kernels::Mapping,
                                  m_Kernel.source.c_str() }),
                  m_Kernel.name,
                  defines);
    kernel.SetArguments(m_Output, cl_long{ m_Output.OffsetOf(block.index) }, StridesOf(m_Output), ToInt4(block.size));
    kernel.AddArguments(terms, IfAny{ volumes.nodes }, IfAny{ volumes.shapes }, IfAny{ volumes.matrices });
    m_Kernel.addArguments(kernel, real);
    items.Launch(kernel, block.size);
  }

  Job &                m_Job;
  const Volume &       m_Output;
  const Grid &         m_Grid;
  const MappedKernel & m_Kernel;
};
} // namespace

std::uint64_t
ScratchOfMapping(const Job & job, const Layout & output, Footprint & footprint)
{
  const Chain &      chain = footprint.GetChain();
  const Extent &     sides = output.region.size;
  const auto         targets = static_cast<std::int64_t>(chain.steps.size() + 1);
  const std::int64_t terms =
    targets * std::accumulate(sides.begin(), sides.end(), std::int64_t{ 0 }, [](std::int64_t sum, std::int64_t side) {
      return sum + std::min(side, LongestBlockSide);
    });
  const std::int64_t matrices = targets * (targets + 1) * 8;
  const std::int64_t nodes = NodeBuffer::CountScalars(chain, footprint.FindNodes(output.region), output.dimension);
  // Whether the program needs double shows only in the nodes' values.
  const std::int64_t realBytes = job.GetDeviceInfo().HasDouble ? 8 : 4;
  return std::max((nodes + matrices) * realBytes + terms * output.dimension * 8,
                  HostMappedPixels(output.region) * output.dimension * 8);
}

void
RunMapped(Job & job, const Volume & output, Footprint & footprint, const MappedKernel & kernel)
{
  const Chain & chain = footprint.GetChain();
  const Mapper  mapper(job, output, footprint.GetMapping().output, kernel);
  if (chain.isOpaque)
  {
    if (!kernel.stockLine)
    {
      job.Refuse("the transform has no device form. Use linear transforms, and up to " +
                 std::to_string(Chain::MostDeformations) + " B-splines and displacement fields.");
    }
    mapper.MapAllOnHost();
    return;
  }

  const std::vector<Region> nodes = footprint.FindNodes(output.region);
  const std::vector<Target> targets = TargetsOf(chain, nodes, kernel.target);
  const PositionTables      tables(footprint.GetMapping().output, targets);
  const std::vector<Region> planes =
    kernel.stockLine ? tables.FindUnsettledPlanes(output.region) : std::vector<Region>();
  const bool needsMissingDouble = !job.GetDeviceInfo().HasDouble && !tables.FitsFixedPoint(output.region);
  if (planes.size() > MostUnsettledPlanes || (kernel.stockLine && needsMissingDouble))
  {
    mapper.MapAllOnHost();
    return;
  }
  Job::Steps steps(job, 1 + planes.size());
  if (!mapper.MapOnDevice(chain, nodes, targets, tables))
  {
    mapper.MapAllOnHost();
    return;
  }
  for (const Region & plane : planes)
  {
    steps.Next();
    mapper.MapOnHost(plane);
  }
}
} // namespace itk::ocl
