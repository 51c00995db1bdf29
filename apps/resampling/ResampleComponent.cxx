// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "resampling/ResampleComponent.h"

#include "common/Progress.h"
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

/** A filter whose output requests the given box. */
template <typename TImage>
auto
MakeResampler(const Resampling & resampling, const TImage & input, const Box & output)
{
  constexpr unsigned int dimension = TImage::ImageDimension;
  auto                   filter = OclResampleImageFilter<TImage, TImage>::New();
  filter->SetInput(&input);
  filter->SetTransform(&dynamic_cast<const Transform<double, dimension, dimension> &>(*resampling.Transform));
  filter->SetInterpolator(MakeInterpolator(resampling.Method, input));
  filter->SetDefaultPixelValue(static_cast<typename TImage::PixelType>(resampling.DefaultValue));
  SetOutputGrid<dimension>(*filter, resampling.Output);
  filter->UpdateOutputInformation();
  filter->GetOutput()->SetRequestedRegion(ChangeDimension<dimension>(output));
  return filter;
}

template <typename TImage>
typename TImage::Pointer
MakeInputPart(const Resampling & resampling)
{
  const Box part = resampling.InputPart.value_or(BoxOf(resampling.Input));
  // ITK's Gaussian interpolators are right only on an image that starts at index 0.
  if (resampling.Method.Kind == Interpolator::Gaussian || resampling.Method.Kind == Interpolator::LabelGaussian)
  {
    return ImageOnGrid<TImage>(CropGrid(resampling.Input, part));
  }
  // A part keeps its indices, so that points fall on it exactly as on the whole.
  auto image = ImageOnGrid<TImage>(resampling.Input);
  image->SetRegions(ChangeDimension<TImage::ImageDimension>(part));
  return image;
}

template <typename TReal, unsigned int VDimension>
void
Run(const Resampling & resampling, const std::function<void(TReal *)> & fill, const std::function<void(TReal *)> & take)
{
  const auto input = MakeInputPart<Image<TReal, VDimension>>(resampling);
  input->Allocate();
  fill(input->GetBufferPointer());

  const auto filter = MakeResampler(resampling, *input, resampling.OutputPart.value_or(BoxOf(resampling.Output)));
  ShowProgressOf(*filter);
  filter->Update();
  take(filter->GetOutput()->GetBufferPointer());
}

template <unsigned int VDimension>
Box
AskResampler(const Resampling & resampling, const Box & output)
{
  const auto input = ImageOnGrid<Image<float, VDimension>>(resampling.Input);
  input->SetBufferedRegion({});
  const auto filter = MakeResampler(resampling, *input, output);
  filter->GetOutput()->PropagateRequestedRegion();
  return ChangeDimension<MaximumDimension>(input->GetRequestedRegion());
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

Box
FindResamplingInput(const Resampling & resampling, const Box & output)
{
  return (resampling.Input.size() == 2 ? AskResampler<2> : AskResampler<3>)(resampling, output);
}

template void
ResampleComponent(const Resampling &, const std::function<void(float *)> &, const std::function<void(float *)> &);
template void
ResampleComponent(const Resampling &, const std::function<void(double *)> &, const std::function<void(double *)> &);
} // namespace itk::ocl::apps
