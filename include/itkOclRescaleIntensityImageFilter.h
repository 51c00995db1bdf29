// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRescaleIntensityImageFilter_h
#define itkOclRescaleIntensityImageFilter_h

#include "detail/itkOclIntensityFormulas.h"
#include "detail/itkOclStatisticsOps.h"
#include "itkOclPixelwiseImageFilter.h"

#include "itkRescaleIntensityImageFilter.h"

namespace itk
{
/** \class OclRescaleIntensityImageFilter
 * \brief RescaleIntensityImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT OclRescaleIntensityImageFilter
  : public OclPixelwiseImageFilter<RescaleIntensityImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclRescaleIntensityImageFilter);

  using Self = OclRescaleIntensityImageFilter;
  using Superclass = OclPixelwiseImageFilter<RescaleIntensityImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclRescaleIntensityImageFilter, OclPixelwiseImageFilter);

protected:
  OclRescaleIntensityImageFilter() = default;
  ~OclRescaleIntensityImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    using Pixel = typename TInputImage::PixelType;
    if (this->GetOutputMinimum() > this->GetOutputMaximum())
    {
      itkExceptionMacro("The output's minimum is above its maximum. Exchange them.");
    }

    // The stock filter has no setters for its results.
    auto & least = const_cast<Pixel &>(this->GetInputMinimum());
    auto & greatest = const_cast<Pixel &>(this->GetInputMaximum());
    auto & scale = const_cast<typename Superclass::RealType &>(this->GetScale());
    auto & shift = const_cast<typename Superclass::RealType &>(this->GetShift());

    const ocl::PixelStatistics input = ocl::FindExtrema(execution, execution.SourceOf(this->GetInput()));
    least = ocl::ValueAs<Pixel>(input.minimum);
    greatest = ocl::ValueAs<Pixel>(input.maximum);
    const double width = static_cast<double>(this->GetOutputMaximum()) - static_cast<double>(this->GetOutputMinimum());
    scale = Math::NotAlmostEquals(least, greatest)
              ? width / (static_cast<double>(greatest) - static_cast<double>(least))
            : Math::NotAlmostEquals(greatest, Pixel{}) ? width / static_cast<double>(greatest)
                                                       : 0;
    shift = static_cast<double>(this->GetOutputMinimum()) - static_cast<double>(least) * scale;

    this->Compute(execution,
                  ocl::MapLinearly(*this, "mapped < lowest ? lowest : mapped > greatest ? greatest : mapped"));
  }
};
} // namespace itk

#endif
