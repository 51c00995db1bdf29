// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclOverrides_h
#define itkOclOverrides_h

#include "itkOclBSplineDecompositionImageFilter.h"
#include "itkOclCastImageFilter.h"
#include "itkOclDiscreteGaussianImageFilter.h"
#include "itkOclFactories.h"
#include "itkOclMultiResolutionPyramidImageFilter.h"
#include "detail/itkOclOverride.h"
#include "itkOclRecursiveGaussianImageFilter.h"
#include "itkOclRecursiveMultiResolutionPyramidImageFilter.h"
#include "itkOclResampleImageFilter.h"
#include "itkOclShrinkImageFilter.h"
#include "itkOclSmoothingRecursiveGaussianImageFilter.h"

/** \file
 * Overrides for the types that OclFactories::Register() does not cover. OclFactories::Unregister() removes them. */

namespace itk
{
/** Makes New() on the stock filter that TOclFilter derives from return TOclFilter. \ingroup OclImaging */
template <typename TOclFilter>
void
RegisterOclOverride(OclObjectFactory & factory = OclObjectFactory::GetRegistered())
{
  ocl::Override<TOclFilter>::AddTo(factory);
}

/** Overrides the cast, shrink, resample and recursive Gaussian filters from TInputImage to TOutputImage. For scalar
 * pixels, also the discrete Gaussian, the pyramids and the B-spline interpolator's prefilter. \ingroup OclImaging */
template <typename TInputImage, typename TOutputImage = TInputImage>
void
RegisterOclOverrides(OclObjectFactory & factory = OclObjectFactory::GetRegistered())
{
  RegisterOclOverride<OclCastImageFilter<TInputImage, TOutputImage>>(factory);
  RegisterOclOverride<OclShrinkImageFilter<TInputImage, TOutputImage>>(factory);
  RegisterOclOverride<OclResampleImageFilter<TInputImage, TOutputImage>>(factory);
  RegisterOclOverride<OclRecursiveGaussianImageFilter<TInputImage, TOutputImage>>(factory);
  RegisterOclOverride<OclSmoothingRecursiveGaussianImageFilter<TInputImage, TOutputImage>>(factory);
  if constexpr (std::is_arithmetic_v<typename TInputImage::PixelType>)
  {
    using Coefficients = Image<double, TInputImage::ImageDimension>;
    RegisterOclOverride<OclDiscreteGaussianImageFilter<TInputImage, TOutputImage>>(factory);
    RegisterOclOverride<OclMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>>(factory);
    RegisterOclOverride<OclRecursiveMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>>(factory);
    RegisterOclOverride<OclBSplineDecompositionImageFilter<TInputImage, Coefficients>>(factory);
  }
}
} // namespace itk

#endif
