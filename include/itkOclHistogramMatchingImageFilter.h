// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclHistogramMatchingImageFilter_h
#define itkOclHistogramMatchingImageFilter_h

#include "detail/itkOclHistogram.h"
#include "detail/itkOclIntensityFormulas.h"
#include "itkOclPixelwiseImageFilter.h"

#include "itkHistogramMatchingImageFilter.h"

namespace itk
{
/** \class OclHistogramMatchingImageFilter
 * \brief HistogramMatchingImageFilter on an OpenCL device.
 *
 * An image with pixels that are not finite falls back.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage, typename THistogramMeasurement = typename TInputImage::PixelType>
class ITK_TEMPLATE_EXPORT OclHistogramMatchingImageFilter
  : public OclPixelwiseImageFilter<HistogramMatchingImageFilter<TInputImage, TOutputImage, THistogramMeasurement>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclHistogramMatchingImageFilter);

  using Self = OclHistogramMatchingImageFilter;
  using Superclass =
    OclPixelwiseImageFilter<HistogramMatchingImageFilter<TInputImage, TOutputImage, THistogramMeasurement>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclHistogramMatchingImageFilter, OclPixelwiseImageFilter);

protected:
  OclHistogramMatchingImageFilter() = default;
  ~OclHistogramMatchingImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    Landmarks reference;
    if (this->GetGenerateReferenceHistogramFromImage())
    {
      const auto histogram = Histogram::New();
      reference = this->MeasureImage(execution, this->GetReferenceImage(), *histogram);
      this->SetReferenceHistogram(histogram);
    }
    else
    {
      const Histogram & histogram = *this->GetReferenceHistogram();
      reference = this->FindLandmarks(histogram, static_cast<Pixel>(histogram.GetBinMin(0, 0)));
    }
    const Landmarks source =
      this->MeasureImage(execution, this->GetSourceImage(), *this->GetModifiableSourceHistogram());
    this->Compute(execution, ocl::MapPiecewise(source, reference));
    this->MeasureImage(execution, this->GetOutput(), *this->GetModifiableOutputHistogram());
  }

private:
  using Pixel = typename TInputImage::PixelType;
  using Histogram = typename Superclass::HistogramType;

  /** The minimum, the threshold, the quantiles at the match points, and the maximum. */
  using Landmarks = std::vector<double>;

  Landmarks
  FindLandmarks(const Histogram & histogram, double threshold) const
  {
    Landmarks    landmarks{ static_cast<double>(histogram.GetBinMin(0, 0)), threshold };
    const double step = 1 / (static_cast<double>(this->GetNumberOfMatchPoints()) + 1);
    for (SizeValueType point = 1; point <= this->GetNumberOfMatchPoints(); ++point)
    {
      landmarks.push_back(histogram.Quantile(0, static_cast<double>(point) * step));
    }
    landmarks.push_back(histogram.GetDimensionMaxs(0).back());
    return landmarks;
  }

  /** Fills the histogram with the pixels from the threshold up. */
  template <typename TImage>
  Landmarks
  MeasureImage(ocl::Execution & execution, const TImage * image, Histogram & histogram) const
  {
    const ocl::Source pixels = execution.SourceOf(image);
    const bool        usesMean = this->GetThresholdAtMeanIntensity();
    if (!ocl::CastUnlessLossless(pixels.buffered, ocl::ScalarTypeOf<THistogramMeasurement>()).empty() &&
        !std::is_same_v<THistogramMeasurement, double>)
    {
      execution.Refuse("the histogram's type does not hold the pixels of " + pixels.buffered.Describe() +
                       ". Use their own type, or double.");
    }
    const ocl::PixelStatistics found =
      usesMean ? ocl::ComputeStatistics(execution, pixels) : ocl::FindExtrema(execution, pixels);
    if (!found.isAllFinite)
    {
      execution.Refuse("an image has pixels that are NaN or infinite. Replace them first.");
    }

    const auto least = ocl::ValueAs<THistogramMeasurement>(found.minimum);
    const auto threshold = static_cast<Pixel>(usesMean ? static_cast<THistogramMeasurement>(found.GetMean()) : least);
    ocl::SetBins(
      histogram, this->GetNumberOfHistogramLevels(), threshold, ocl::ValueAs<THistogramMeasurement>(found.maximum));
    histogram.SetBinMin(0, 0, least);
    ocl::FillHistogram(execution, pixels, {}, threshold, histogram);
    return this->FindLandmarks(histogram, threshold);
  }
};
} // namespace itk

#endif
