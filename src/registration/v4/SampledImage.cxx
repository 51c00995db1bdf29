// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/v4/SampledImage.h"

#include "KernelSources.h"
#include "detail/itkOclRecursiveOps.h"
#include "detail/itkOclWholeVolumes.h"
#include "registration/ImageCache.h"

#include "itkMath.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::v4
{
namespace
{
Affine
ScaleColumns(Affine map, const Coordinates & factors)
{
  for (Coordinates & row : map.matrix)
  {
    std::transform(row.begin(), row.end(), factors.begin(), row.begin(), std::multiplies<>());
  }
  return { map.matrix, {} };
}

/** Whether the map takes all whole indices midway between two along some axis, as that of a shrunken grid can. */
bool
ReachesMidway(const Affine & indices, unsigned int dimension)
{
  const auto isWhole = [](double value) { return std::abs(value - std::round(value)) < 1e-6; };
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    if (isWhole(indices.offset[axis] + 0.5) &&
        std::all_of(indices.matrix[axis].begin(), indices.matrix[axis].end(), isWhole))
    {
      return true;
    }
  }
  return false;
}

template <typename TValue>
bool
HasOnlyZeros(const Deformation & deformation)
{
  for (unsigned int axis = 0; axis < deformation.CountComponents(); ++axis)
  {
    const auto * const values = deformation.FindComponent<TValue>(axis);
    for (std::int64_t node = 0; node < deformation.grid.region.PixelCount(); ++node)
    {
      if (values[node * deformation.stride] != 0)
      {
        return false;
      }
    }
  }
  return true;
}

bool
IsZero(const Chain::Step & step)
{
  return (step.deformation->type == ScalarType::Float32 ? HasOnlyZeros<float>
                                                        : HasOnlyZeros<double>)(*step.deformation);
}
} // namespace

StretchKernel
MakeMetricKernel(Job & job, const std::string & source, const char * name, const Volume & values, std::int64_t cost)
{
  return { job, kernels::NoValue + source, name, values, cost, Defines().Set("SHARES_SUMS", 1) };
}

Volume
Upload(Job & job, const RegistrationImage & image, bool mustCopy)
{
  if (!image.pixels && !image.findOnHost)
  {
    job.Refuse("an image, a mask or a field is only partly in memory. Update its largest possible region first.");
  }
  reg::ImageCache cache(job);
  Volume          volume = (mustCopy ? CopyAsFloat : ReadAsFloat)(job, cache.SourceOf(image));
  volume.region.index = {};
  return volume;
}

SampledImage::SampledImage(Job & job, const MaskedImage & image)
  : SampledImage(image.space,
                 Upload(job, image.pixels),
                 image.mask ? Mask{ image.mask->grid, Upload(job, *image.mask), image.stockMaskIndex } : Mask())
{
  // ITK's interpolation passes over a NaN whose weight is 0, and the kernels' does not.
  const auto sums =
    MakeMetricKernel(job, kernels::PointMetrics, "SumMoments", m_Pixels).Sum(m_Pixels, cl_float2{}).sums;
  if (!std::isfinite(sums[1][0]) || std::llround(sums[0][0]) != m_Pixels.ScalarCount())
  {
    job.Refuse("an image has pixels that are NaN, infinite or too large to square in float. Replace them first.");
  }
}

SampledImage::SampledImage(const Space & space, Volume pixels, Mask mask)
  : m_Space(space)
  , m_Pixels(std::move(pixels))
  , m_Mask(std::move(mask))
{}

Reading
SampledImage::Read(Job & job, const Samples & samples, const SampleMap & map, const ReadOptions & options) const
{
  const unsigned int dimension = m_Space.dimension;
  const bool         isFiltered = options.gradientMap && options.gradientFilter;
  if (isFiltered && !m_Slopes[0].buffer)
  {
    this->FilterSlopes(job, *options.gradientFilter);
  }
  Reading reading{ AllocateWhole(job, samples.GetLayout()),
                   options.gradientMap ? AllocateWhole(job, samples.GetLayout(dimension)) : Volume() };

  const Grid domain = ZeroBased(samples.GetDomain().grid);
  const Grid image = ZeroBased(m_Space.grid);
  const auto largest = std::max({ m_Pixels.ScalarCount(),
                                  m_Mask.pixels.ScalarCount(),
                                  reading.values.ScalarCount(),
                                  domain.region.PixelCount(),
                                  map.chain.CountScalars() });
  Kernel     kernel = MakeVoxelKernel(job,
                                  { ScalarType::Float32, 1, dimension, { {}, { largest, 1, 1, 1 } } },
                                  { kernels::Position, kernels::Spline, kernels::Deform, kernels::ReadSamples },
                                  "ReadSamples",
                                  map.chain.GetDefines().Set("INPUT_DIMENSION", dimension));

  const cl_long count = reading.values.ScalarCount();
  kernel.SetArguments(FirstItem, count, IfAny{ samples.GetPositions() }, ToInt4(domain.region.size));
  kernel.AddArguments(IfAny{ map.field }, ToFloat16(domain.pointToIndex));
  kernel.AddArguments(
    map.chain.SendRoutes(
      reg::Launcher(job, dimension, largest), domain, ZeroBased(m_Mask.grid).pointToIndex, image.pointToIndex),
    IfAny{ map.deformations[0] },
    IfAny{ map.deformations[1] },
    IfAny{ map.nodePositions });
  const bool usesMask = options.usesMask && m_Mask.pixels.buffer;
  kernel.AddArguments(IfAny{ m_Pixels },
                      ToInt4(image.region.size),
                      cl_int{ options.picksNearest },
                      IfAny{ usesMask ? m_Mask.pixels : Volume() },
                      IfAny{ usesMask ? this->SettleMaskTies(job, samples, map) : Volume() },
                      ToInt4(m_Mask.grid.region.size),
                      options.outside,
                      reading.values);
  for (const Volume & slopes : m_Slopes)
  {
    kernel.AddArgument(IfAny{ isFiltered ? slopes : Volume() });
  }
  const Coordinates perLength = ReciprocalsOf(m_Space.spacing);
  const Affine      direction = ScaleColumns(image.indexToPoint, perLength);
  kernel.AddArguments(ToFloat16(ScaleColumns(image.pointToIndex, ScaleAndShift(0.5)(m_Space.spacing))),
                      this->FindEdges(),
                      ToFloat16(options.gradientMap.value_or(Affine()).After(
                        ScaleColumns(isFiltered ? direction : Affine::Identity(), perLength))),
                      IfAny{ reading.gradients });
  const auto steps = static_cast<std::int64_t>(map.chain.GetChain().steps.size());
  LaunchItems(kernel, count, kernel.FitGroup(128), 1024 * (1 + steps));
  return reading;
}

Volume
SampledImage::ResampleMask(Job & job, const Samples & samples, const SampleMap & map) const
{
  return SampledImage(m_Space, {}, m_Mask).Read(job, samples, map, { false, true, 0 }).values;
}

Volume
SampledImage::SettleMaskTies(Job & job, const Samples & samples, const SampleMap & map) const
{
  const Chain & chain = map.chain.GetChain();
  if (!m_Mask.stockIndex || !samples.AreVoxels() || !map.isFieldZero ||
      !ReachesMidway(MapIndices(samples.GetDomain().grid, chain.exit.affine, m_Mask.grid), m_Space.dimension) ||
      !std::all_of(chain.steps.begin(), chain.steps.end(), IsZero))
  {
    return {};
  }
  return samples.Tabulate(job, [this, &chain](std::int64_t sample) {
    Coordinates voxel = m_Mask.stockIndex(chain.exit.stock({ sample }));
    for (unsigned int axis = 0; axis < m_Space.dimension; ++axis)
    {
      voxel[axis] =
        static_cast<double>(Math::RoundHalfIntegerUp<std::int64_t>(voxel[axis]) - m_Mask.grid.region.index[axis]);
    }
    return voxel;
  });
}

void
SampledImage::FilterSlopes(Job & job, const GradientFilter & filter) const
{
  const Coordinates & spacing = m_Space.spacing;
  Coordinates         sigmas{};
  sigmas.fill(*std::max_element(spacing.begin(), spacing.end()));
  sigmas = filter.sigmas.value_or(sigmas);

  std::array<Volume, 3> slopes;
  for (unsigned int slopeAxis = 0; slopeAxis < m_Space.dimension; ++slopeAxis)
  {
    Passes passes;
    for (unsigned int axis = 0; axis < m_Space.dimension; ++axis)
    {
      RequireRecursiveLine(job, m_Pixels, axis);
      const bool              isSlope = axis == slopeAxis;
      const RecursiveGaussian gaussian{ axis,
                                        SigmaInPixels(job, axis, sigmas[axis], spacing[axis]),
                                        isSlope ? 1U : 0U,
                                        isSlope && filter.normalizesAcrossScale ? sigmas[axis] : 1 };
      const Passes more = FilterRecursively(m_Pixels, ScalarType::Float32, gaussian, DefaultMaximumLocalBufferSize);
      // The slope comes first, while float still holds the differences between neighbours.
      passes.insert(isSlope ? passes.begin() : passes.end(), more.begin(), more.end());
    }
    slopes.at(slopeAxis) = RunWhole(job, m_Pixels, passes);
  }
  m_Slopes = slopes;
}

cl_float8
SampledImage::FindEdges() const
{
  // Enough to decide a tie, and too little to move any other point across.
  const auto nudge = [](float edge, float direction) {
    return edge + direction * std::max(1e-6F, std::nextafter(std::abs(edge), HUGE_VALF) - std::abs(edge));
  };
  cl_float8 edges{ { -1, -1, -1, -1, 1, 1, 1, 1 } };
  for (unsigned int axis = 0; axis < m_Space.dimension; ++axis)
  {
    const auto [includesFirst, includesLast] = m_Space.includesEdge.at(axis);
    edges.s[axis] = nudge(-0.5F, includesFirst ? -1 : 1);
    edges.s[4 + axis] = nudge(static_cast<float>(m_Space.grid.region.size[axis]) - 0.5F, includesLast ? 1 : -1);
  }
  return edges;
}
} // namespace itk::ocl::v4
