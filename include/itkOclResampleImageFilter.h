// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclResampleImageFilter_h
#define itkOclResampleImageFilter_h

#include "detail/itkOclCoefficientCache.h"
#include "detail/itkOclImageMapping.h"
#include "itkOclImageToImageFilter.h"
#include "detail/itkOclInterpolatorDescription.h"

#include "itkNearestNeighborExtrapolateImageFunction.h"
#include "itkResampleImageFilter.h"

namespace itk
{
/** \class OclResampleImageFilter
 * \brief ResampleImageFilter on an OpenCL device, with ITK's ordinary transforms and interpolators.
 *
 * Linear transforms, BSplineTransform, DisplacementFieldTransform, and any CompositeTransform or
 * OclAdditiveTransform of them run in one kernel with the interpolation. The points of any other transform are
 * mapped on the host, which GetLastExecutionSite() reports.
 *
 * The nearest-neighbour, linear, B-spline, windowed-sinc (radius 2 to 5), Gaussian and label-Gaussian
 * interpolators and the nearest-neighbour extrapolator have a device form. Their subclasses do not.
 *
 * A displacement field that is on the device, as an OclImage, is read there.
 *
 * B-spline coefficients that fit the device are kept for the next update, until the input is modified.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage,
          typename TOutputImage,
          typename TInterpolatorPrecisionType = double,
          typename TTransformPrecisionType = TInterpolatorPrecisionType>
class ITK_TEMPLATE_EXPORT OclResampleImageFilter
  : public OclImageToImageFilter<
      TInputImage,
      TOutputImage,
      ResampleImageFilter<TInputImage, TOutputImage, TInterpolatorPrecisionType, TTransformPrecisionType>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclResampleImageFilter);

  using Self = OclResampleImageFilter;
  using Superclass = OclImageToImageFilter<
    TInputImage,
    TOutputImage,
    ResampleImageFilter<TInputImage, TOutputImage, TInterpolatorPrecisionType, TTransformPrecisionType>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclResampleImageFilter, OclImageToImageFilter);

protected:
  OclResampleImageFilter() = default;
  ~OclResampleImageFilter() override = default;

  /** The stock version hands the interpolator its image, which would download it and run the B-spline prefilter. */
  void
  GenerateInputRequestedRegion() override
  {
    const std::optional<ocl::Interpolation> interpolation = this->DescribeInterpolation();
    if (!interpolation)
    {
      Superclass::GenerateInputRequestedRegion();
      return;
    }
    // A transform that is still to be computed could need any part.
    auto * const input = const_cast<TInputImage *>(this->GetInput());
    input->SetRequestedRegion(this->GetTransformInput()->GetSource() ? input->GetLargestPossibleRegion()
                                                                     : ocl::ToImageRegion<TInputImage::ImageDimension>(
                                                                         this->FindRequiredRegion(*interpolation)));
  }

  void
  HostGenerateData() override
  {
    ocl::PrepareForStockCode(*this->GetOutput(), *this->GetTransform());
    Superclass::HostGenerateData();
  }

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Layout                       pixels = ocl::LayoutOf(*this->GetInput());
    const std::optional<ocl::Interpolation> interpolation = this->DescribeInterpolation();
    if (!interpolation)
    {
      execution.Refuse(std::string("this ") + this->GetInterpolator()->GetNameOfClass() +
                       (this->GetExtrapolator() ? ", or the extrapolator," : "") +
                       " has no device form for these images. Use one of ITK's own interpolators, not a subclass, and "
                       "no extrapolator but the nearest neighbour. B-spline coefficients must be float or double.");
    }

    if (pixels.region.PixelCount() > 0)
    {
      // Another reader of the input, upstream of the reference image, may have replaced this filter's request.
      const ocl::Region wanted = this->FindRequiredRegion(*interpolation).ClampedTo(pixels.region);
      const_cast<TInputImage *>(this->GetInput())
        ->SetRequestedRegion(ocl::ToImageRegion<TInputImage::ImageDimension>(wanted));
    }

    const ocl::Source  source = execution.SourceOf(this->GetInput());
    const ocl::Sink    sink = execution.SinkOf(this->GetOutput());
    const ocl::Product product{ { ocl::Resample(pixels, sink.layout, this->DescribeMapping(), *interpolation) }, sink };
    if (interpolation->NeedsCoefficients())
    {
      m_Coefficients.Run(execution, *this->GetInput(), source, interpolation->splineOrder, product);
    }
    else
    {
      m_Coefficients.Clear();
      ocl::RunPasses(execution, source, { product });
    }
  }

private:
  ocl::Region
  FindRequiredRegion(const ocl::Interpolation & interpolation) const
  {
    const TInputImage & input = *this->GetInput();
    // The coefficients of the whole image serve every later request.
    return interpolation.NeedsCoefficients() && input.GetBufferedRegion() == input.GetLargestPossibleRegion()
             ? ocl::ToRegion(input.GetLargestPossibleRegion())
             : ocl::RequiredInputRegion(
                 this->DescribeMapping(), interpolation, ocl::ToRegion(this->GetOutput()->GetRequestedRegion()));
  }

  ocl::Mapping
  DescribeMapping() const
  {
    return ocl::MappingOf<TInterpolatorPrecisionType>(*this->GetOutput(), *this->GetInput(), *this->GetTransform());
  }

  /** Empty if there is no device form. */
  std::optional<ocl::Interpolation>
  DescribeInterpolation() const
  {
    std::optional<ocl::Interpolation> interpolation;
    if constexpr (ocl::HasDeviceForm<TInputImage> && ocl::HasDeviceForm<TOutputImage>)
    {
      using Nearest = NearestNeighborExtrapolateImageFunction<TInputImage, TInterpolatorPrecisionType>;
      const auto * const extrapolator = this->GetExtrapolator();
      if (this->GetInterpolator() && (!extrapolator || typeid(*extrapolator) == typeid(Nearest)))
      {
        interpolation = ocl::InterpolatorMatcher<TInputImage, TInterpolatorPrecisionType>::Describe(
          *this->GetInterpolator(), *this->GetInput());
      }
      if (interpolation)
      {
        interpolation->extrapolates = extrapolator != nullptr;
        interpolation->defaultPixel = ocl::BytesOfPixel(this->GetDefaultPixelValue());
      }
    }
    return interpolation;
  }

  ocl::CoefficientCache m_Coefficients;
};
} // namespace itk

#endif
