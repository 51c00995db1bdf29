// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "resampling/ResampleComponent.h"

#include "resampling/Geometry.h"

#include "itkBSplineInterpolateImageFunction.h"
#include "itkLabelImageGaussianInterpolateImageFunction.h"
#include "itkOclResampleImageFilter.h"
#include "itkWindowedSincInterpolateImageFunction.h"

namespace itk::ocl::apps
{
namespace
{
template <typename TImage>
using InterpolatorPointer = typename InterpolateImageFunction<TImage, double>::Pointer;

template <typename TImage, template <unsigned int, typename, typename> class TWindow>
InterpolatorPointer<TImage>
MakeSinc()
{
  constexpr unsigned int radius = 3;
  return WindowedSincInterpolateImageFunction<TImage, radius, TWindow<radius, double, double>>::New().GetPointer();
}

/** Sigma is in pixels, and the cut-off in sigmas. */
template <typename TFunction, typename TImage>
InterpolatorPointer<TImage>
MakeGaussian(const TImage & input, double sigma, double cutOff)
{
  const auto function = TFunction::New();
  function->SetSigma(input.GetSpacing() * sigma);
  function->SetAlpha(cutOff);
  return function.GetPointer();
}

template <typename TImage>
InterpolatorPointer<TImage>
MakeInterpolator(const Interpolator & method, const TImage & input)
{
  switch (method.Kind)
  {
    case Interpolator::Nearest:
      return NearestNeighborInterpolateImageFunction<TImage>::New().GetPointer();
    case Interpolator::Linear:
      return LinearInterpolateImageFunction<TImage>::New().GetPointer();
    case Interpolator::Blackman:
      return MakeSinc<TImage, Function::BlackmanWindowFunction>();
    case Interpolator::Cosine:
      return MakeSinc<TImage, Function::CosineWindowFunction>();
    case Interpolator::Hamming:
      return MakeSinc<TImage, Function::HammingWindowFunction>();
    case Interpolator::Lanczos:
      return MakeSinc<TImage, Function::LanczosWindowFunction>();
    case Interpolator::Welch:
      return MakeSinc<TImage, Function::WelchWindowFunction>();
    case Interpolator::Gaussian:
      return MakeGaussian<GaussianInterpolateImageFunction<TImage>>(input, 0.8, 4);
    case Interpolator::LabelGaussian:
      return MakeGaussian<LabelImageGaussianInterpolateImageFunction<TImage>>(input, 1, 1);
    case Interpolator::BSpline:
      break;
  }
  const auto spline = BSplineInterpolateImageFunction<TImage>::New();
  spline->SetSplineOrder(method.SplineOrder);
  return spline.GetPointer();
}

template <typename TReal, unsigned int VDimension>
void
Run(const Resampling & resampling, const std::function<void(TReal *)> & fill, const std::function<void(TReal *)> & take)
{
  using ImageType = Image<TReal, VDimension>;
  const auto input = ImageOnGrid<ImageType>(resampling.Input);
  input->Allocate();
  fill(input->GetBufferPointer());

  const auto filter = OclResampleImageFilter<ImageType, ImageType>::New();
  filter->SetInput(input);
  filter->SetTransform(&dynamic_cast<const Transform<double, VDimension, VDimension> &>(*resampling.Transform));
  filter->SetInterpolator(MakeInterpolator(resampling.Method, *input));
  filter->SetDefaultPixelValue(static_cast<TReal>(resampling.DefaultValue));
  SetOutputGrid<VDimension>(*filter, resampling.Output);
  filter->Update();
  take(filter->GetOutput()->GetBufferPointer());
}
} // namespace

template <typename TReal>
void
ResampleComponent(const Resampling &                   resampling,
                  const std::function<void(TReal *)> & fill,
                  const std::function<void(TReal *)> & take)
{
  (resampling.Input.size() == 2 ? Run<TReal, 2> : Run<TReal, 3>)(resampling, fill, take);
}

template void
ResampleComponent(const Resampling &, const std::function<void(float *)> &, const std::function<void(float *)> &);
template void
ResampleComponent(const Resampling &, const std::function<void(double *)> &, const std::function<void(double *)> &);
} // namespace itk::ocl::apps
