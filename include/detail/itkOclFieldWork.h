// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclFieldWork_h
#define itkOclFieldWork_h

#include "detail/itkOclOverrideWork.h"

/** \file
 * Describes the next update of a stock filter of displacement fields. Only its override needs the filter's header. */

namespace itk
{
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT ComposeDisplacementFieldsImageFilter;
template <typename TFixedImage, typename TMovingImage, typename TDisplacementField>
class ITK_TEMPLATE_EXPORT PDEDeformableRegistrationFilter;
template <typename TOutputImage, typename TParametersValueType>
class ITK_TEMPLATE_EXPORT TransformToDisplacementFieldFilter;
template <typename TInputImage, typename TOutputImage, typename TDisplacementField>
class ITK_TEMPLATE_EXPORT WarpImageFilter;
} // namespace itk

namespace itk::ocl
{
namespace detail
{
template <typename TImage>
std::uint64_t
BytesToMoveWhole(const TImage * image)
{
  return image ? BytesToMove(*image, image->GetLargestPossibleRegion().GetNumberOfPixels()) : 0;
}

/** For a filter that looks up a field at each pixel, which costs ITK about as much as smoothing does. */
template <typename TFilter, typename TField>
Work
WorkThroughField(TFilter & filter, const TField * field, WorkKind kind = WorkKind::Smoothing)
{
  const std::uint64_t pixels = filter.GetOutput()->GetRequestedRegion().GetNumberOfPixels();
  Work                work = WorkOnWholeInput(kind, filter, pixels, pixels);
  work.bytesMoved += BytesToMoveWhole(field);
  return work;
}
} // namespace detail

template <typename TInput, typename TOutput, typename TField>
Work
WorkOf(WarpImageFilter<TInput, TOutput, TField> & filter)
{
  const bool isCheap = detail::IsCheap(filter.GetInterpolator());
  return detail::WorkThroughField(
    filter, filter.GetDisplacementField(), isCheap ? WorkKind::Smoothing : WorkKind::CostlyResampling);
}

template <typename TInput, typename TOutput>
Work
WorkOf(ComposeDisplacementFieldsImageFilter<TInput, TOutput> & filter)
{
  return detail::WorkThroughField(filter, filter.GetWarpingField());
}

template <typename TOutput, typename TValue>
Work
WorkOf(TransformToDisplacementFieldFilter<TOutput, TValue> & filter)
{
  const std::uint64_t pixels = filter.GetOutput()->GetRequestedRegion().GetNumberOfPixels();
  Work                work{ WorkKind::Copy, pixels, detail::BytesToMove(*filter.GetOutput(), pixels) };
  if (const auto * const transform = filter.GetTransform(); transform && !transform->IsLinear())
  {
    work.kind = WorkKind::LinearResampling;
    AddTransform(work, DescribeTransform(*filter.GetOutput(), *transform).transform);
  }
  return work;
}

template <typename TFixed, typename TMoving, typename TField>
Work
WorkOf(PDEDeformableRegistrationFilter<TFixed, TMoving, TField> & filter)
{
  // A greater limit stands for no limit, and its product with the pixels could overflow.
  constexpr std::uint64_t mostIterations = 1000;
  const std::uint64_t     pixels = filter.GetOutput()->GetLargestPossibleRegion().GetNumberOfPixels();
  return { WorkKind::Iteration,
           pixels * std::min<std::uint64_t>(filter.GetNumberOfIterations(), mostIterations),
           detail::BytesToMoveWhole(filter.GetFixedImage()) + detail::BytesToMoveWhole(filter.GetMovingImage()) +
             detail::BytesToMoveWhole(filter.GetInput()) + detail::BytesToMoveWhole(filter.GetOutput()) };
}
} // namespace itk::ocl

#endif
