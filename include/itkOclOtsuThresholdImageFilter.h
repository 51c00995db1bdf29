// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclOtsuThresholdImageFilter_h
#define itkOclOtsuThresholdImageFilter_h

#include "detail/itkOclHistogram.h"
#include "detail/itkOclIntensityFormulas.h"
#include "detail/itkOclIntermediate.h"
#include "itkOclImageToImageFilter.h"

#include "itkOtsuThresholdImageFilter.h"

namespace itk
{
/** \class OclOtsuThresholdImageFilter
 * \brief OtsuThresholdImageFilter on an OpenCL device.
 *
 * Pixels that are NaN are left out of the histogram.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage, typename TMaskImage = TOutputImage>
class ITK_TEMPLATE_EXPORT OclOtsuThresholdImageFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 OtsuThresholdImageFilter<TInputImage, TOutputImage, TMaskImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclOtsuThresholdImageFilter);

  using Self = OclOtsuThresholdImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, OtsuThresholdImageFilter<TInputImage, TOutputImage, TMaskImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclOtsuThresholdImageFilter, OclImageToImageFilter);

  typename TInputImage::PixelType
  GetThreshold() const override
  {
    return this->GetLastExecutionSite() == OclExecutionSite::Device ? m_Threshold : Superclass::GetThreshold();
  }

protected:
  OclOtsuThresholdImageFilter() = default;
  ~OclOtsuThresholdImageFilter() override = default;

  void
  GenerateInputRequestedRegion() override
  {
    Superclass::GenerateInputRequestedRegion();
    if (auto * const mask = const_cast<TMaskImage *>(this->GetMaskImage()))
    {
      mask->SetRequestedRegionToLargestPossibleRegion();
    }
  }

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Source        input = execution.SourceOf(this->GetInput());
    std::vector<ocl::Source> mask;
    ocl::Passes              selection;
    if (this->GetMaskImage())
    {
      // NaN is not counted.
      mask = { execution.SourceOf(this->GetMaskImage()) };
      const auto   type = ocl::FitsFloat(input.buffered.type) ? ocl::ScalarType::Float32 : ocl::ScalarType::Float64;
      ocl::Formula formula("b == selected ? (Output)a : NAN");
      selection = { ocl::Pixelwise(
        ocl::WantedOf(input).With(type), formula.With("selected", this->GetMaskValue()), mask) };
    }

    const auto histogram = Histogram::New();
    this->SetBins(execution, input, selection, *histogram);
    ocl::FillHistogram(execution, input, selection, histogram->GetBinMin(0, 0), *histogram);
    auto & calculator = static_cast<typename Superclass::CalculatorType &>(*this->GetModifiableCalculator());
    calculator.SetReturnBinMidpoint(this->GetReturnBinMidpoint());
    calculator.SetInput(histogram);
    calculator.Update();
    m_Threshold = calculator.GetThreshold();
    calculator.SetInput(nullptr);

    ocl::Formula formula = ocl::Binarize(*this, NumericTraits<Pixel>::NonpositiveMin(), m_Threshold);
    mask.resize(this->GetMaskOutput() ? mask.size() : 0);
    formula.expression = (mask.empty() ? "" : "b == 0 ? 0 : ") + formula.expression;
    execution.Run(
      this->GetInput(), { ocl::Pixelwise(ocl::WholeLayoutOf(*this->GetOutput()), formula, mask) }, this->GetOutput());
  }

private:
  using Pixel = typename TInputImage::PixelType;
  using Histogram = typename Superclass::HistogramType;

  /** Those that ImageToHistogramFilter gives it. */
  void
  SetBins(ocl::Execution &    execution,
          const ocl::Source & input,
          const ocl::Passes & selection,
          Histogram &         histogram) const
  {
    const unsigned int bins = this->GetNumberOfHistogramBins();
    if (!this->GetAutoMinimumMaximum())
    {
      ocl::SetBins(histogram, bins, NumericTraits<Pixel>::NonpositiveMin() - 0.5, NumericTraits<Pixel>::max() + 0.5);
      return;
    }
    const ocl::PixelStatistics found = ocl::FindExtrema(execution, input, selection);
    const auto                 least = ocl::ValueAs<double>(found.minimum);
    const auto                 greatest = ocl::ValueAs<double>(found.maximum);
    if (least > greatest)
    {
      execution.Refuse(
        "no pixel but NaN lies where the mask has the mask's value. Call SetMaskValue() with a value that it has.");
    }
    constexpr double marginalScale = 100;
    ocl::SetBins(histogram, bins, least, greatest + (greatest - least) / bins / marginalScale);
  }

  Pixel m_Threshold{};
};
} // namespace itk

#endif
