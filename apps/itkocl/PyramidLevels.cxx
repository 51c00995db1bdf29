// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "PyramidLevels.h"

#include "cli/Progress.h"
#include "detail/itkOclRecursiveOps.h"
#include "io/FiniteValues.h"
#include "io/Frames.h"
#include "io/ItkImages.h"

#include "itkOclDiscreteGaussianImageFilter.h"
#include "itkOclGenericMultiResolutionPyramidImageFilter.h"
#include "itkOclMultiResolutionPyramidImageFilter.h"
#include "itkOclRecursiveMultiResolutionPyramidImageFilter.h"
#include "itkOclShrinkImageFilter.h"

namespace itk::ocl::apps
{
using namespace io;

namespace
{
/** Given one component of one frame in float, it returns the levels that are wanted. */
using ScalarPyramid = std::function<std::vector<AnyImage>(const AnyImage & values)>;

bool
HasOwnFrames(const Pyramid & pyramid)
{
  return pyramid.KeepsTime && CountFrames(pyramid.Input) > 1;
}

/** What one filter works on. */
AnyGrid
FilteredGridOf(const Pyramid & pyramid, const AnyGrid & grid)
{
  return HasOwnFrames(pyramid) ? FrameGridOf(grid) : grid;
}

/** ITK's default factor, but none so great that its one sample would miss a thin axis and leave the level blank. */
unsigned int
FactorOf(const Pyramid & pyramid, unsigned int level, unsigned int axis)
{
  const std::size_t size = BoxOf(FilteredGridOf(pyramid, pyramid.Input)).GetSize(axis);
  unsigned int      factor = 1U << (pyramid.Levels - 1 - level);
  while (factor >= 2 * size)
  {
    factor /= 2;
  }
  return factor;
}

/** For `count` levels from the `first`. */
template <typename TImage>
auto
MakeFilter(const Pyramid & pyramid, const TImage * input, unsigned int first, unsigned int count)
{
  typename MultiResolutionPyramidImageFilter<TImage, TImage>::Pointer filter;
  if (pyramid.Kind == Pyramid::Recursive)
  {
    filter = OclRecursiveMultiResolutionPyramidImageFilter<TImage, TImage>::New();
  }
  else if (pyramid.Kind == Pyramid::Generic)
  {
    filter = OclGenericMultiResolutionPyramidImageFilter<TImage, TImage>::New();
  }
  else
  {
    filter = OclMultiResolutionPyramidImageFilter<TImage, TImage>::New();
  }
  Array2D<unsigned int> schedule(count, TImage::ImageDimension);
  for (unsigned int row = 0; row < count; ++row)
  {
    for (unsigned int axis = 0; axis < TImage::ImageDimension; ++axis)
    {
      schedule(row, axis) = FactorOf(pyramid, first + row, axis);
    }
  }
  filter->SetNumberOfLevels(count);
  filter->SetInput(input);
  filter->SetSchedule(schedule);
  return filter;
}

template <typename TImage>
std::vector<AnyImage>
RunFilter(const Pyramid & pyramid, const AnyImage & values, unsigned int first, unsigned int count)
{
  const auto filter = MakeFilter<TImage>(pyramid, ViewAsItkImage<TImage>(values, values.GetGrid()), first, count);
  ShowProgressOf(*filter);
  filter->UpdateLargestPossibleRegion();

  std::vector<AnyImage> levels;
  levels.reserve(count);
  for (unsigned int level = 0; level < count; ++level)
  {
    levels.push_back(FromItkImage(*filter->GetOutput(level)));
  }
  return levels;
}

/** \brief The filters that make one level of the recursive pyramid, which stream.
 *
 * The other pyramids can be run on a part of the input. This one cannot: where a sample lies halfway between two
 * pixels, round-off in the whole image's geometry decides which of them ITK takes. */
template <typename TImage>
struct RecursiveSteps
{
  RecursiveSteps(const Pyramid & pyramid, unsigned int level, TImage * input)
    : Output(input)
  {
    for (unsigned int finer = pyramid.Levels - 1; finer > level; --finer)
    {
      FixedArray<unsigned int, TImage::ImageDimension> ratios;
      FixedArray<double, TImage::ImageDimension>       variances;
      for (unsigned int axis = 0; axis < TImage::ImageDimension; ++axis)
      {
        ratios[axis] = FactorOf(pyramid, finer - 1, axis) / FactorOf(pyramid, finer, axis);
        variances[axis] = ratios[axis] > 1 ? 0.25 * ratios[axis] * ratios[axis] : 0;
      }
      const auto smoother = OclDiscreteGaussianImageFilter<TImage>::New();
      smoother->SetInput(Output);
      smoother->SetUseImageSpacing(false);
      smoother->SetVariance(variances);
      smoother->SetMaximumError(MakeFilter<TImage>(pyramid, input, 0, 1)->GetMaximumError());
      smoother->ReleaseDataFlagOn();
      const auto shrinker = OclShrinkImageFilter<TImage, TImage>::New();
      shrinker->SetInput(smoother->GetOutput());
      shrinker->SetShrinkFactors(ratios);
      Filters.insert(Filters.end(), { smoother.GetPointer(), shrinker.GetPointer() });
      Output = shrinker->GetOutput();
    }
    Output->UpdateOutputInformation();
  }

  std::vector<ProcessObject::Pointer> Filters;
  typename TImage::Pointer            Output;
};

template <typename TImage>
AnyGrid
FindGrid(const Pyramid & pyramid, unsigned int level)
{
  const auto input = ImageOnGrid<TImage>(FilteredGridOf(pyramid, pyramid.Input));
  const auto filter = MakeFilter<TImage>(pyramid, input, level, 1);
  filter->UpdateOutputInformation();
  const auto output = pyramid.Kind == Pyramid::Recursive ? RecursiveSteps<TImage>(pyramid, level, input).Output
                                                         : typename TImage::Pointer(filter->GetOutput());
  output->SetBufferedRegion(output->GetLargestPossibleRegion());
  return AnyGridOf(*output);
}

template <typename TImage>
AnyImage
RunOnPart(const Pyramid & pyramid, unsigned int level, const AnyImage & values, const Piece & piece)
{
  constexpr unsigned int dimension = TImage::ImageDimension;
  Box                    made = piece.Input;
  AnyImage               result = values;
  if (pyramid.Kind != Pyramid::Recursive)
  {
    result = RunFilter<TImage>(pyramid, values, level, 1).front();
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      made.SetIndex(axis, made.GetIndex(axis) / FactorOf(pyramid, level, axis));
    }
  }
  else if (level + 1 < pyramid.Levels)
  {
    const auto                   input = ViewAsItkImage<TImage>(values, FilteredGridOf(pyramid, pyramid.Input));
    const RecursiveSteps<TImage> steps(pyramid, level, input);
    // Only now, and with no Update(), because that would take the buffered part for the whole image.
    input->SetBufferedRegion(ChangeDimension<dimension>(piece.Input));
    steps.Output->SetRequestedRegion(ChangeDimension<dimension>(piece.Output));
    steps.Output->PropagateRequestedRegion();
    steps.Output->UpdateOutputData();
    return FromItkImage(*steps.Output);
  }
  return CopyPart(result,
                  ChangeDimension<MaximumDimension>(ChangeDimension<dimension>(RelativeTo(piece.Output, made))));
}

std::vector<AnyImage>
ComputeComponent(const AnyImage & input, unsigned int component, bool hasNonFinite, const ScalarPyramid & run)
{
  const auto runAfter = [&](void (*prepare)(AnyImage &)) {
    AnyImage values(input.GetGrid(), { ScalarType::Float32 });
    input.GetComponent(component, reinterpret_cast<float *>(values.GetBuffer()));
    if (hasNonFinite)
    {
      prepare(values);
    }
    return run(values);
  };
  std::vector<AnyImage> levels = runAfter(ZeroNonFiniteValues);
  if (hasNonFinite)
  {
    const std::vector<AnyImage> weights = runAfter(ReplaceByWeights);
    for (std::size_t level = 0; level < levels.size(); ++level)
    {
      DivideByWeights(levels[level], weights[level], 0.5);
    }
  }
  return levels;
}

/** `input` may be a part of the pyramid's. */
AnyGrid
CompleteGrid(const Pyramid & pyramid, const AnyGrid & input, const AnyGrid & filtered)
{
  const AnyGrid grid = DropFlatAxes(filtered, input.size());
  return HasOwnFrames(pyramid) ? WithTimeOf(input, grid) : grid;
}

std::vector<AnyImage>
ComputeAllComponents(const Pyramid & pyramid, const AnyImage & input, bool hasNonFinite, const ScalarPyramid & run)
{
  const std::size_t frames = HasOwnFrames(pyramid) ? CountFrames(input.GetGrid()) : 1;
  const auto        frameOf = [&](const AnyImage & image, std::size_t frame) {
    return HasOwnFrames(pyramid) ? FrameOf(image, frame) : image;
  };
  const unsigned int components = pyramid.Format.Components;

  std::vector<AnyImage> levels;
  for (std::size_t part = 0; part < frames * components; ++part)
  {
    const ProgressStep    step(1 / static_cast<double>(frames * components));
    const std::size_t     frame = part / components;
    const unsigned int    component = part % components;
    std::vector<AnyImage> made = ComputeComponent(frameOf(input, frame), component, hasNonFinite, run);
    for (std::size_t level = 0; level < made.size(); ++level)
    {
      const AnyImage values = std::move(made[level]);
      if (part == 0)
      {
        levels.emplace_back(CompleteGrid(pyramid, input.GetGrid(), values.GetGrid()), pyramid.Format);
      }
      frameOf(levels[level], frame).SetComponent(component, reinterpret_cast<const float *>(values.GetBuffer()));
    }
  }
  return levels;
}

// Extra axes of one pixel change no value, and each further dimension would add much to the build time.
using VolumeImage = Image<float, 3>;
using SeriesImage = Image<float, 4>;

bool
FiltersSeries(const Pyramid & pyramid)
{
  return FilteredGridOf(pyramid, pyramid.Input).size() > VolumeImage::ImageDimension;
}
} // namespace

std::vector<AnyImage>
Pyramid::ComputeLevels(const AnyImage & input, bool hasNonFinite) const
{
  return ComputeAllComponents(*this, input, hasNonFinite, [this](const AnyImage & values) {
    return (FiltersSeries(*this) ? RunFilter<SeriesImage> : RunFilter<VolumeImage>)(*this, values, 0, Levels);
  });
}

AnyGrid
Pyramid::GetGrid(unsigned int level) const
{
  return CompleteGrid(
    *this, Input, (FiltersSeries(*this) ? FindGrid<SeriesImage> : FindGrid<VolumeImage>)(*this, level));
}

Box
Pyramid::FindInput(unsigned int level, const Box & output) const
{
  Box input = output;
  for (unsigned int axis = 0; axis < FilteredGridOf(*this, Input).size(); ++axis)
  {
    // A whole number of the level's pixels, so that the part's level lies on the same lattice.
    const IndexValueType factor = FactorOf(*this, level, axis);
    const IndexValueType margin = Kind == Generic
                                    ? 2 + ReachOfRecursiveGaussian(0.5 * static_cast<double>(factor)) / factor
                                  : Kind == Recursive ? 6
                                                      : 3;
    input.SetIndex(axis, (output.GetIndex(axis) - margin) * factor);
    input.SetSize(axis, (output.GetSize(axis) + 2 * margin) * factor);
  }
  input.Crop(BoxOf(Input));
  return input;
}

AnyImage
Pyramid::ComputePiece(unsigned int level, const AnyImage & input, const Piece & piece, bool hasNonFinite) const
{
  const auto run = [&](const AnyImage & values) {
    return std::vector{ (FiltersSeries(*this) ? RunOnPart<SeriesImage>
                                              : RunOnPart<VolumeImage>)(*this, level, values, piece) };
  };
  return ComputeAllComponents(*this, input, hasNonFinite, run).front();
}
} // namespace itk::ocl::apps
