// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/demons/Force.h"

#include "KernelSources.h"
#include "detail/itkOclWholeVolumes.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numeric>

namespace itk::ocl::demons
{
namespace
{
/** ITK's. A smaller denominator gives no update. */
constexpr double LeastDenominator = 1e-9;

/** Positions are 32-bit integers in the kernels, and a displacement may add as much again. */
constexpr double FarthestPosition = 0x1p29;

/** A GPU's items take several voxels only if there are enough to fill it. A CPU's group is one item. */
std::int64_t
ChooseRun(const Job & job, const Region & region)
{
  return job.GetDeviceInfo().IsGpu ? std::clamp<std::int64_t>(region.PixelCount() >> 20, 1, 16) : 64;
}

/** Multiplies each axis by a power of its spacing. */
Affine
ScaleBySpacing(const Coordinates & spacing, int power, unsigned int dimension)
{
  Affine map;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    map.matrix[axis][axis] = std::pow(spacing[axis], power);
  }
  return map;
}

Coordinates
ToCoordinates(const Extent & index)
{
  Coordinates coordinates{};
  std::copy(index.begin(), index.end(), coordinates.begin());
  return coordinates;
}

/** From the field's buffer to the moving image's, as DemonsForce.cl takes it. */
cl_long16
MapVoxelsToMoving(const Job & job, const Region & region, const DemonsImage & fixed, const DemonsImage & moving)
{
  const Affine map = DifferenceOf(
    MapIndices(fixed.grid, Affine::Identity(), moving.grid).After(ScaleAndShift(1, ToCoordinates(region.index))),
    ScaleAndShift(0, ToCoordinates(moving.pixels.buffered.region.index)));
  cl_long16 columns{};
  for (unsigned int row = 0; row < 3; ++row)
  {
    double reach = 0;
    for (unsigned int column = 0; column < 4; ++column)
    {
      const double entry = column < 3 ? map.matrix[row][column] : map.offset[row];
      reach += std::abs(entry) * static_cast<double>(region.size[column]);
      if (!(reach < FarthestPosition))
      {
        job.Refuse("the fixed image lies too many of the moving image's pixels away from it. Check their origins and "
                   "spacings.");
      }
      columns.s[4 * column + row] = std::llrint(entry * 0x1p32);
    }
  }
  return columns;
}

float
GreatestValueOf(ScalarType type)
{
  const int bits = 8 * static_cast<int>(SizeOf(type)) - (IsSignedInteger(type) ? 1 : 0);
  return IsFloating(type) ? FLT_MAX : std::ldexp(1.0F, bits) - 1;
}
} // namespace

Force::Force(const dense::Workbench & bench,
             const Region &           region,
             const DemonsImage &      fixed,
             const DemonsImage &      moving)
  : m_Bench(bench)
  , m_Region(region)
  , m_Run(ChooseRun(bench.GetJob(), region))
  , m_Fixed(ReadAsFloat(bench.GetJob(), fixed.pixels))
  , m_FixedGrid(fixed.grid)
  , m_FixedSpacing(fixed.spacing)
  , m_Moving(ReadAsFloat(bench.GetJob(), moving.pixels))
  , m_MovingGrid(moving.grid)
  , m_MovingSpacing(moving.spacing)
  , m_MovingType(moving.pixels.buffered.type)
  , m_VoxelToMoving(MapVoxelsToMoving(bench.GetJob(), region, fixed, moving))
{
  if (!m_Fixed.region.Contains(region))
  {
    bench.GetJob().Fail("the fixed image, " + fixed.pixels.buffered.Describe() +
                        ", does not cover the displacement field. Give both the same region.");
  }
}

Kernel
Force::MakeKernel(const char * name, const Volume & field) const
{
  Job &   job = m_Bench.GetJob();
  Defines defines =
    PixelDefines(job, m_Moving, m_Fixed, ScalarType::Float32, field.ScalarCount()).Set("DIMENSION", field.dimension);
  defines.Set("INPUT_DIMENSION", field.dimension).Set("COMPONENTS", 1).Set("SHARES_SUMS", 0);
  Kernel kernel(
    job,
    ProgramSource({ kernels::Voxels, kernels::Position, kernels::Interpolate, kernels::Group, kernels::DemonsForce }),
    name,
    defines,
    FixedGroup{ job.GetDeviceInfo().IsGpu ? 256U : 1U });
  kernel.SetArguments(FirstItem, static_cast<cl_int>(m_Run), ToInt4(m_Region.size));
  kernel.AddArguments(
    m_Moving, ToInt4(m_Moving.region.size), m_VoxelToMoving, ToFloat16(m_MovingGrid.pointToIndex), field);
  return kernel;
}

std::int64_t
Force::CountGroups(const Kernel & kernel) const
{
  return DivideUp(m_Region.PixelCount(), m_Run * static_cast<std::int64_t>(kernel.GetFixedGroup()));
}

void
Force::Launch(Kernel & kernel) const
{
  constexpr std::int64_t costPerVoxel = 1000;
  const std::size_t      group = kernel.GetFixedGroup();
  LaunchItems(kernel, this->CountGroups(kernel) * static_cast<std::int64_t>(group), group, m_Run * costPerVoxel);
}

Affine
Force::MapSlopesToGradient(const DemonsSettings & settings) const
{
  const unsigned int dimension = m_Fixed.dimension;
  const Affine       perFixedStep = ScaleBySpacing(m_FixedSpacing, -1, dimension);
  const Affine       fixedDirection = m_FixedGrid.indexToPoint.After(perFixedStep);
  if (settings.gradient != DemonsGradient::MappedMoving)
  {
    const double share = settings.gradient == DemonsGradient::Symmetric ? 0.5 : 1;
    return fixedDirection.After(perFixedStep).After(ScaleAndShift(share));
  }
  const Affine perMovingStep = ScaleBySpacing(m_MovingSpacing, -1, dimension);
  if (!settings.isDiffeomorphic)
  {
    return perMovingStep;
  }
  // ITK turns this gradient onto the moving image's axes, and back from the fixed image's.
  const Affine toMovingAxes = ScaleBySpacing(m_MovingSpacing, 1, dimension).After(m_MovingGrid.pointToIndex);
  return fixedDirection.After(toMovingAxes).After(perMovingStep);
}

void
Force::FindUpdate(const DemonsSettings & settings, const Volume & field, const Volume & result, const Volume & scratch)
{
  const unsigned int dimension = m_Fixed.dimension;
  const double       meanSquaredSpacing =
    std::inner_product(m_FixedSpacing.begin(), m_FixedSpacing.end(), m_FixedSpacing.begin(), 0.0) / dimension;
  double differenceWeight = 1 / meanSquaredSpacing;
  double leastDenominator = LeastDenominator;
  if (settings.isDiffeomorphic)
  {
    Kernel warp = this->MakeKernel("WarpMoving", field);
    warp.AddArguments(scratch, cl_int{ !IsFloating(m_MovingType) }, GreatestValueOf(m_MovingType));
    this->Launch(warp);

    // ITK's denominator is that of twice the gradient.
    const double longest = settings.maximumStepLength;
    differenceWeight = longest > 0 ? differenceWeight / (4 * longest * longest) : 0;
    leastDenominator /= 4;
  }

  Kernel update = this->MakeKernel("FindUpdate", field);
  if (!m_GroupSums.buffer)
  {
    m_GroupSums = m_Bench.Allocate(dense::Workbench::Line(this->CountGroups(update)), 4);
  }
  Extent firstInFixed{};
  std::transform(
    m_Region.index.begin(), m_Region.index.end(), m_Fixed.region.index.begin(), firstInFixed.begin(), std::minus<>());
  const Affine halfSteps =
    m_MovingGrid.pointToIndex.After(ScaleBySpacing(m_MovingSpacing, 1, dimension)).After(ScaleAndShift(0.5));
  update.AddArguments(IfAny{ settings.isDiffeomorphic ? scratch : Volume() },
                      m_Fixed,
                      ToInt4(m_Fixed.region.size),
                      ToInt4(firstInFixed),
                      static_cast<cl_int>(settings.gradient),
                      ToFloat16(this->MapSlopesToGradient(settings)),
                      ToFloat16(halfSteps),
                      static_cast<float>(settings.intensityDifferenceThreshold),
                      static_cast<float>(differenceWeight),
                      static_cast<float>(leastDenominator),
                      cl_int{ result.buffer == field.buffer },
                      result,
                      m_GroupSums);
  this->Launch(update);
}

std::optional<DemonsMeasures>
Force::Measure() const
{
  double differences = 0;
  double changes = 0;
  double count = 0;
  for (const cl_float4 & sums : m_Bench.Receive<cl_float4>(m_GroupSums, m_GroupSums.region.PixelCount()))
  {
    differences += sums.s[0];
    changes += sums.s[1];
    count += sums.s[2];
  }
  return count > 0 ? std::optional(DemonsMeasures{ differences / count, std::sqrt(changes / count) }) : std::nullopt;
}
} // namespace itk::ocl::demons
