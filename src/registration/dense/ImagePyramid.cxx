// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/ImagePyramid.h"

#include "KernelSources.h"
#include "detail/itkOclGatherOps.h"
#include "registration/ImageCache.h"
#include "registration/Inputs.h"
#include "registration/dense/NothingToAlignError.h"
#include "registration/dense/Parts.h"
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

StoredVolume
ResampleMask(const Workbench & bench, const StoredVolume & mask, const Grid & maskGrid, const Grid & grid)
{
  StoredVolume resampled = bench.Store(grid.region);
  const auto   run = [&](Job & job, const Volume & input, const Volume & output) {
    Kernel resample = MakeVoxelKernel(job,
                                      input.With((input.ScalarCount() > output.ScalarCount() ? input : output).region),
                                      { kernels::Levels },
                                      "ResampleMask");
    Launch(resample,
           output.region.size,
           input,
           ToInt4(input.region.size),
           output,
           ToInt4(output.region.size),
           ToFloat16(MapIndices(CropGrid(grid, output.region), Affine::Identity(), CropGrid(maskGrid, input.region))));
  };
  Pass pass{ resampled, run };
  pass.inputFor = [&](const Region & block) {
    return Bounds::Of(block).Through(MapIndices(grid, Affine::Identity(), maskGrid)).PixelsOf(mask.region, 0);
  };
  RunPass(bench.GetJob(), pass, mask, resampled);
  return resampled;
}

/** The factors are 1 or 2. */
StoredVolume
Halve(const Workbench & bench, const StoredVolume & fine, const Extent & size, const Extent & factors)
{
  StoredVolume  coarse = bench.Store({ {}, size });
  const Lattice firstTaps{ factors, { 1 - factors[0], 1 - factors[1], 1 - factors[2], 0 } };
  const auto    run = [&](Job &, const Volume & input, const Volume & output) {
    Kernel halve = bench.MakeKernel({ kernels::Levels }, "Halve");
    Launch(halve,
           output.region.size,
           input,
           ToInt4(input.region.size),
           output,
           ToInt4(output.region.size),
           ToInt4(factors),
           ToInt4(RelativeTo(input.region, firstTaps.SpanOf(output.region)).index));
  };
  Pass pass{ coarse, run };
  pass.inputFor = [&](const Region & block) {
    Region taps = firstTaps.SpanOf(block);
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      taps.size[axis] += 3 * (factors[axis] - 1);
    }
    return taps;
  };
  RunPass(bench.GetJob(), pass, fine, coarse);
  return coarse;
}
} // namespace

Level
AllocatePart(const Workbench & bench, const Level & whole, std::int64_t voxels)
{
  const auto allocate = [&] { return StoredVolume{ bench.Allocate(Workbench::Line(voxels)) }; };
  Level      part{ {}, whole.unit, {}, whole.mask.Exists() ? allocate() : StoredVolume() };
  std::generate_n(std::back_inserter(part.channels), whole.channels.size(), allocate);
  return part;
}

void
UploadPart(Job & job, const Level & whole, const Region & part, Level & into)
{
  into.grid = CropGrid(whole.grid, part);
  for (std::size_t channel = 0; channel < whole.channels.size(); ++channel)
  {
    UploadPart(job, whole.channels[channel], part, into.channels[channel]);
  }
  if (whole.mask.Exists())
  {
    UploadPart(job, whole.mask, part, into.mask);
  }
}

ImagePyramid::ImagePyramid(const Workbench &                      bench,
                           std::string                            role,
                           const std::vector<RegistrationImage> & images,
                           const RegistrationImage *              mask,
                           const ImagePyramid *                   scaling)
  : m_Role(std::move(role))
{
  reg::ImageCache cache(bench.GetJob());
  const auto      read = [&](const RegistrationImage & image) {
    return bench.StoresOnHost() ? ViewOnHost(image.GetLayout(), image.GetHostPixels())
                                     : StoredVolume{ cache.Make(image, {}) };
  };
  const Grid & grid = images.front().grid;
  m_Levels.push_back({ grid,
                       FindFinestSpacing(grid, bench.GetDimension()),
                       {},
                       mask ? ResampleMask(bench, read(*mask), mask->grid, grid) : StoredVolume() });
  for (const RegistrationImage & image : images)
  {
    this->AddChannels(bench, read(image), scaling);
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
ImagePyramid::AddChannels(const Workbench & bench, const StoredVolume & image, const ImagePyramid * scaling)
{
  Level &      finest = m_Levels.front();
  const Volume foundNonFinite = bench.Send(std::vector<cl_int>(1));
  cl_int       component = 0;
  for (const IntensityRange & own : FindIntensityRanges(bench, image, finest.mask))
  {
    const IntensityRange & range =
      scaling ? scaling->m_Ranges[std::min(m_Ranges.size(), scaling->m_Ranges.size() - 1)] : own;
    const StoredVolume & channel = finest.channels.emplace_back(bench.Store(finest.grid.region));
    Pass                 pass{ channel, {} };
    if (finest.mask.Exists())
    {
      pass.otherInputs = { { ToSource(bench.GetJob(), finest.mask) } };
    }
    pass.runOnAll = [&](Job & job, const Volumes & inputs, const Volumes & outputs) {
      Kernel normalize = MakeVoxelKernel(job, inputs[0], { kernels::Levels }, "Normalize");
      Launch(normalize,
             outputs[0].region.size,
             inputs[0],
             component,
             static_cast<cl_int>(image.components),
             IfAny{ inputs.size() > 1 ? inputs[1] : Volume() },
             outputs[0],
             ToInt4(outputs[0].region.size),
             static_cast<float>(own.floor),
             static_cast<float>(range.low),
             static_cast<float>(IsConstant(range) ? 1 : 1 / (range.high - range.low)),
             static_cast<float>(own.background),
             foundNonFinite);
    };
    RunPass(bench.GetJob(), pass, image, channel);
    ++component;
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
    const auto shrink = [&](const StoredVolume & input) {
      return input.Exists() && size != fine.GetSize() ? Halve(bench, input, size, factors) : input;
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
