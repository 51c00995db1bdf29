// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/ImagePyramid.h"

#include "KernelSources.h"
#include "registration/ImageCache.h"
#include "registration/Inputs.h"
#include "registration/dense/NothingToAlignError.h"
#include "runtime/Errors.h"

#include <algorithm>

namespace itk::ocl::dense
{
namespace
{
constexpr std::int64_t LongestSideOfLastLevel = 12;

double
FindFinestSpacing(const Grid & grid, unsigned int dimension)
{
  const Coordinates spacing = reg::LengthsOfColumns(grid.indexToPoint);
  double            finest = *std::max_element(spacing.begin(), spacing.end());
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    finest = grid.region.size[axis] > 1 ? std::min(finest, spacing[axis]) : finest;
  }
  return finest;
}

bool
IsConstant(const IntensityRange & range)
{
  return !(range.high > range.low);
}

/** Colour with an alpha that is the same everywhere has three channels, if it faces colour without alpha. */
std::size_t
CountChannelsFacing(const ImagePyramid & image, const ImagePyramid & other)
{
  const std::vector<IntensityRange> & ranges = image.GetRanges();
  return ranges.size() == 4 && other.GetRanges().size() == 3 && IsConstant(ranges.back()) ? 3 : ranges.size();
}
} // namespace

ImagePyramid::ImagePyramid(const Workbench &                      bench,
                           std::string                            role,
                           const std::vector<RegistrationImage> & images,
                           const RegistrationImage *              mask,
                           const ImagePyramid *                   scaling)
  : m_Role(std::move(role))
{
  Job &           job = bench.GetJob();
  reg::ImageCache cache(job);
  const Grid &    grid = images.front().grid;
  Level &         finest = m_Levels.emplace_back(Level{ grid, FindFinestSpacing(grid, bench.GetDimension()), {}, {} });
  if (mask)
  {
    finest.mask = bench.Allocate(grid.region);
    const Volume given = cache.Make(*mask, {});
    Kernel       resample = MakeVoxelKernel(job, given, { kernels::Levels }, "ResampleMask");
    Launch(resample,
           finest.GetSize(),
           given,
           ToInt4(given.region.size),
           finest.mask,
           ToInt4(finest.GetSize()),
           ToFloat16(MapIndices(grid, Affine::Identity(), mask->grid)));
  }
  for (const RegistrationImage & image : images)
  {
    this->AddChannels(bench, cache.Make(image, {}), scaling);
  }
  if (std::all_of(m_Ranges.begin(), m_Ranges.end(), IsConstant))
  {
    throw NothingToAlignError(
      "The " + m_Role +
      " image has the same value everywhere, so there is nothing to align. Check that it is the right file.");
  }
  this->AddCoarserLevels(bench);
}

void
ImagePyramid::AddChannels(const Workbench & bench, const Volume & image, const ImagePyramid * scaling)
{
  Level &      finest = m_Levels.front();
  const Volume foundNonFinite = bench.Send(std::vector<cl_int>(1));
  Kernel       normalize = MakeVoxelKernel(bench.GetJob(), image, { kernels::Levels }, "Normalize");
  cl_int       component = 0;
  for (const IntensityRange & own : FindIntensityRanges(bench, image, finest.mask))
  {
    const IntensityRange & range =
      scaling ? scaling->m_Ranges[std::min(m_Ranges.size(), scaling->m_Ranges.size() - 1)] : own;
    Launch(normalize,
           finest.GetSize(),
           image,
           component++,
           static_cast<cl_int>(image.components),
           IfAny{ finest.mask },
           finest.channels.emplace_back(bench.Allocate(finest.grid.region)),
           ToInt4(finest.GetSize()),
           static_cast<float>(own.floor),
           static_cast<float>(range.low),
           static_cast<float>(IsConstant(range) ? 1 : 1 / (range.high - range.low)),
           static_cast<float>(own.background),
           foundNonFinite);
    m_Ranges.push_back(own);
  }
  if (bench.Receive<cl_int>(foundNonFinite, 1).front() != 0)
  {
    ThrowError("The " + m_Role + " image has values that are NaN or infinite. Replace them, or give a " + m_Role +
               " mask that leaves them out.");
  }
}

void
ImagePyramid::AddCoarserLevels(const Workbench & bench)
{
  Kernel halve = bench.MakeKernel({ kernels::Levels }, "Halve");
  while (*std::max_element(m_Levels.back().GetSize().begin(), m_Levels.back().GetSize().end()) > LongestSideOfLastLevel)
  {
    const Level       fine = m_Levels.back();
    const Coordinates spacing = reg::LengthsOfColumns(fine.grid.indexToPoint);
    Extent            factors{ 1, 1, 1, 1 };
    Extent            size = fine.GetSize();
    Coordinates       step{ 1, 1, 1, 1 };
    Coordinates       offset{};
    for (unsigned int axis = 0; axis < bench.GetDimension(); ++axis)
    {
      // Thick slices wait until the other axes have caught up.
      if (size[axis] > 3 && spacing[axis] < std::sqrt(2.0) * fine.unit)
      {
        factors[axis] = 2;
        size[axis] = DivideUp(size[axis], 2);
        step[axis] = 2;
        offset[axis] = 0.5;
      }
    }
    const auto shrink = [&](const Volume & input) {
      if (!input.buffer || size == fine.GetSize())
      {
        return input;
      }
      Volume output = bench.Allocate({ {}, size });
      Launch(halve, size, input, ToInt4(fine.GetSize()), output, ToInt4(size), ToInt4(factors));
      return output;
    };
    Level coarse{ reg::SubGrid(fine.grid, size, step, offset), 2 * fine.unit, {}, shrink(fine.mask) };
    std::transform(fine.channels.begin(), fine.channels.end(), std::back_inserter(coarse.channels), shrink);
    m_Levels.push_back(std::move(coarse));
  }
}

const Level &
ImagePyramid::LevelFor(double unit) const
{
  const auto tooCoarse = std::find_if(
    m_Levels.begin() + 1, m_Levels.end(), [=](const Level & level) { return level.unit > std::sqrt(2.0) * unit; });
  return *std::prev(tooCoarse);
}

std::vector<ChannelPair>
PairChannels(const ImagePyramid & fixed, const ImagePyramid & moving, const std::vector<double> & weights)
{
  const std::size_t fixedCount = CountChannelsFacing(fixed, moving);
  const std::size_t movingCount = CountChannelsFacing(moving, fixed);
  const std::size_t count = std::max(fixedCount, movingCount);
  if (fixedCount != movingCount && std::min(fixedCount, movingCount) != 1)
  {
    ThrowError("The fixed image has " + std::to_string(fixedCount) + " channels and the moving image has " +
               std::to_string(movingCount) + ". Give them the same number, or give one of them a single channel.");
  }
  if (!weights.empty() && weights.size() != count)
  {
    ThrowError("There are " + std::to_string(weights.size()) + " weights for " + std::to_string(count) +
               " channels. Give one weight for each channel.");
  }

  std::vector<ChannelPair> pairs;
  double                   total = 0;
  for (std::size_t channel = 0; channel < count; ++channel)
  {
    const ChannelPair pair{ channel % fixedCount,
                            channel % movingCount,
                            weights.empty() ? 1 : static_cast<float>(weights[channel]) };
    if (pair.weight > 0 && !IsConstant(fixed.GetRanges()[pair.fixed]) && !IsConstant(moving.GetRanges()[pair.moving]))
    {
      pairs.push_back(pair);
      total += pair.weight;
    }
  }
  if (pairs.empty())
  {
    ThrowError("Every channel has the weight 0, or is constant in one of the images. Give weight to a channel that "
               "shows something in both.");
  }
  for (ChannelPair & pair : pairs)
  {
    pair.weight /= static_cast<float>(total);
  }
  return pairs;
}
} // namespace itk::ocl::dense
