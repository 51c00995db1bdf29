// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclOverrideWork_h
#define itkOclOverrideWork_h

#include "detail/itkOclOverridePolicy.h"
#include "detail/itkOclResidency.h"
#include "detail/itkOclTransformDescription.h"

#include "itkBSplineDecompositionImageFilter.h"
#include "itkCastImageFilter.h"
#include "itkDiscreteGaussianImageFilter.h"
#include "itkImageSink.h"
#include "itkMultiResolutionPyramidImageFilter.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkResampleImageFilter.h"
#include "itkShrinkImageFilter.h"
#include "itkSmoothingRecursiveGaussianImageFilter.h"

/** \file
 * Describes a stock filter's next update in the plain terms of the policy. */

namespace itk
{
// Their headers are slow to compile, and only their own overrides need them.
template <typename TInputImage, typename TOutputImage>
class BSplineControlPointImageFilter;
template <typename TInputImage, typename TOutputImage>
class BinShrinkImageFilter;
template <typename TInputImage, typename TMaskImage, typename TOutputImage>
class N4BiasFieldCorrectionImageFilter;
} // namespace itk

namespace itk::ocl
{
namespace detail
{
/** None for an OclImage, which is expected to stay on the device. */
template <typename TImage>
std::uint64_t
BytesToMove(const TImage & image, std::uint64_t pixels)
{
  if constexpr (HasDeviceForm<TImage> && !std::is_base_of_v<DeviceImage, TImage>)
  {
    return pixels * image.GetNumberOfComponentsPerPixel() * sizeof(ScalarOf<TImage>);
  }
  return 0;
}

/** For a filter that sends the device its whole input. */
template <typename TFilter>
Work
WorkOnWholeInput(WorkKind kind, TFilter & filter, std::uint64_t pixels, std::uint64_t pixelsWritten)
{
  const auto & input = *filter.GetInput();
  return { kind,
           pixels,
           BytesToMove(input, input.GetLargestPossibleRegion().GetNumberOfPixels()) +
             BytesToMove(*filter.GetOutput(), pixelsWritten) };
}

/** For a filter that always computes its whole output. */
template <typename TFilter>
Work
WorkOnWholeImages(WorkKind kind, TFilter & filter)
{
  const std::uint64_t pixels = filter.GetOutput()->GetLargestPossibleRegion().GetNumberOfPixels();
  return WorkOnWholeInput(kind, filter, pixels, pixels);
}

template <typename TImage, typename TCoordinate>
bool
IsCheap(const InterpolateImageFunction<TImage, TCoordinate> * interpolator)
{
  return dynamic_cast<const LinearInterpolateImageFunction<TImage, TCoordinate> *>(interpolator) ||
         dynamic_cast<const NearestNeighborInterpolateImageFunction<TImage, TCoordinate> *>(interpolator);
}
} // namespace detail

template <typename TOutput>
Work
WorkOf(ImageSource<TOutput> & filter)
{
  return { WorkKind::Unknown, filter.GetOutput()->GetRequestedRegion().GetNumberOfPixels() };
}

/** For a filter that reads about as many pixels as it writes. */
template <typename TInput, typename TOutput>
Work
WorkOf(ImageToImageFilter<TInput, TOutput> & filter, WorkKind kind)
{
  const std::uint64_t pixels = filter.GetOutput()->GetRequestedRegion().GetNumberOfPixels();
  Work                work{ kind, pixels, detail::BytesToMove(*filter.GetOutput(), pixels) };
  for (const auto & input : filter.GetIndexedInputs())
  {
    // A constant may stand in for an image.
    const auto * const image = dynamic_cast<const TInput *>(input.GetPointer());
    work.bytesMoved += image ? detail::BytesToMove(*image, pixels) : 0;
  }
  return work;
}

template <typename TInput>
Work
WorkOf(ImageSink<TInput> & filter, WorkKind kind = WorkKind::Unknown)
{
  const std::uint64_t pixels = filter.GetInput()->GetRequestedRegion().GetNumberOfPixels();
  return { kind, pixels, detail::BytesToMove(*filter.GetInput(), pixels) };
}

template <typename TInput, typename TOutput>
Work
WorkOf(CastImageFilter<TInput, TOutput> & filter)
{
  return WorkOf(filter, WorkKind::Copy);
}

template <typename TInput, typename TOutput>
Work
WorkOf(ShrinkImageFilter<TInput, TOutput> & filter)
{
  const std::uint64_t pixels = filter.GetOutput()->GetRequestedRegion().GetNumberOfPixels();
  return detail::WorkOnWholeInput(WorkKind::Copy, filter, pixels, pixels);
}

template <typename TInput, typename TOutput>
Work
WorkOf(BinShrinkImageFilter<TInput, TOutput> & filter)
{
  const std::uint64_t pixels = filter.GetOutput()->GetRequestedRegion().GetNumberOfPixels();
  return detail::WorkOnWholeInput(WorkKind::Copy, filter, pixels, pixels);
}

template <typename TInput, typename TOutput>
Work
WorkOf(DiscreteGaussianImageFilter<TInput, TOutput> & filter)
{
  const unsigned int axes = filter.GetFilterDimensionality();
  return WorkOf(filter, axes == 0 ? WorkKind::Copy : axes == 1 ? WorkKind::OnePass : WorkKind::Smoothing);
}

template <typename TInput, typename TOutput>
Work
WorkOf(RecursiveGaussianImageFilter<TInput, TOutput> & filter)
{
  return WorkOf(filter, WorkKind::OnePass);
}

template <typename TInput, typename TOutput>
Work
WorkOf(SmoothingRecursiveGaussianImageFilter<TInput, TOutput> & filter)
{
  return detail::WorkOnWholeImages(WorkKind::Smoothing, filter);
}

template <typename TInput, typename TOutput>
Work
WorkOf(BSplineDecompositionImageFilter<TInput, TOutput> & filter)
{
  return detail::WorkOnWholeImages(WorkKind::Decomposition, filter);
}

template <typename TInput, typename TOutput>
Work
WorkOf(BSplineControlPointImageFilter<TInput, TOutput> & filter)
{
  // The output has no grid until it is computed.
  const std::uint64_t pixels = typename TOutput::RegionType(filter.GetSize()).GetNumberOfPixels();
  return detail::WorkOnWholeInput(WorkKind::Smoothing, filter, pixels, pixels);
}

template <typename TInput, typename TMask, typename TOutput>
Work
WorkOf(N4BiasFieldCorrectionImageFilter<TInput, TMask, TOutput> & filter)
{
  Work work = detail::WorkOnWholeImages(WorkKind::Iteration, filter);
  work.pixels *= filter.GetMaximumNumberOfIterations().sum();
  return work;
}

template <typename TInput, typename TOutput>
Work
WorkOf(MultiResolutionPyramidImageFilter<TInput, TOutput> & filter)
{
  std::uint64_t pixelsWritten = 0;
  for (unsigned int level = 0; level < filter.GetNumberOfLevels(); ++level)
  {
    pixelsWritten += filter.GetOutput(level)->GetLargestPossibleRegion().GetNumberOfPixels();
  }
  const WorkKind kind = filter.GetSchedule().max_value() > 1 ? WorkKind::Pyramid : WorkKind::Copy;
  return detail::WorkOnWholeInput(
    kind, filter, filter.GetInput()->GetLargestPossibleRegion().GetNumberOfPixels(), pixelsWritten);
}

template <typename TInput, typename TOutput, typename TCoordinate, typename TTransformValue>
Work
WorkOf(ResampleImageFilter<TInput, TOutput, TCoordinate, TTransformValue> & filter)
{
  // Interpolating vectors costs ITK about as much as smoothing does.
  const WorkKind      kind = !detail::IsCheap(filter.GetInterpolator())         ? WorkKind::CostlyResampling
                             : std::is_arithmetic_v<typename TInput::PixelType> ? WorkKind::LinearResampling
                                                                                : WorkKind::Smoothing;
  const std::uint64_t pixels = filter.GetOutput()->GetRequestedRegion().GetNumberOfPixels();
  Work                work = detail::WorkOnWholeInput(kind, filter, pixels, pixels);
  if (const auto * const transform = filter.GetTransform())
  {
    AddTransform(work, DescribeTransform(*filter.GetOutput(), *transform).transform);
  }
  return work;
}
} // namespace itk::ocl

#endif
