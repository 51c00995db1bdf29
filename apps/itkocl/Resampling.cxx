// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Resampling.h"

#include "cli/Progress.h"
#include "io/Frames.h"
#include "io/ItkImages.h"

#include "itkBSplineInterpolateImageFunction.h"
#include "itkLabelImageGaussianInterpolateImageFunction.h"
#include "itkOclResampleImageFilter.h"
#include "itkWindowedSincInterpolateImageFunction.h"

namespace itk::ocl::apps
{
using namespace io;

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
  filter->SetOutputParametersFromImage(ImageOnGrid<ImageBase<dimension>>(resampling.Output));
  filter->UpdateOutputInformation();
  filter->GetOutput()->SetRequestedRegion(ChangeDimension<dimension>(output));
  return filter;
}

template <typename TImage>
AnyImage
RunFilter(const Resampling & resampling, const AnyImage & values, const Box & part, const Box & output, double outside)
{
  // ITK's Gaussian interpolators are right only on an image that starts at index 0. Otherwise a part keeps its indices,
  // so that points fall on it exactly as on the whole.
  const Interpolator::Method method = resampling.Method.Kind;
  const bool                 startsAtZero = method == Interpolator::Gaussian || method == Interpolator::LabelGaussian;
  const auto input = ViewAsItkImage<TImage>(values, startsAtZero ? CropGrid(resampling.Input, part) : resampling.Input);
  if (!startsAtZero)
  {
    input->SetRegions(ChangeDimension<TImage::ImageDimension>(part));
  }
  const auto filter = MakeResampler(resampling, *input, output);
  filter->SetDefaultPixelValue(static_cast<typename TImage::PixelType>(outside));
  ShowProgressOf(*filter);
  filter->Update();
  return FromItkImage(*filter->GetOutput());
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

Box
Resampling::FindInput(const Box & output) const
{
  Box input = (Input.size() == 2 ? AskResampler<2> : AskResampler<3>)(*this, output);
  input.SetIndex(TimeAxis, output.GetIndex(TimeAxis));
  input.SetSize(TimeAxis, output.GetSize(TimeAxis));
  return input;
}

AnyImage
Resampling::Run(const AnyImage & values, const Box & input, const Box & output, double defaultValue) const
{
  const bool isFloat = values.GetPixelFormat().Type == ScalarType::Float32;
  const auto run = Input.size() == 2 ? (isFloat ? RunFilter<Image<float, 2>> : RunFilter<Image<double, 2>>)
                                     : (isFloat ? RunFilter<Image<float, 3>> : RunFilter<Image<double, 3>>);
  return run(*this, values, input, output, defaultValue);
}
} // namespace itk::ocl::apps
