// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMedianImageFilter_h
#define itkOclMedianImageFilter_h

#include "detail/itkOclNeighborhoodOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkMedianImageFilter.h"

namespace itk
{
/** \class OclMedianImageFilter
 * \brief MedianImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclMedianImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, MedianImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclMedianImageFilter);

  using Self = OclMedianImageFilter;
  using Superclass = OclImageToImageFilter<TInputImage, TOutputImage, MedianImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclMedianImageFilter, OclImageToImageFilter);

protected:
  OclMedianImageFilter() = default;
  ~OclMedianImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    if constexpr (!std::is_arithmetic_v<typename TInputImage::PixelType>)
    {
      execution.Refuse(
        "the median of pixels with several components has no device form. Filter each component by itself.");
    }
    execution.Run(this->GetInput(),
                  { ocl::Median(ocl::WholeLayoutOf(*this->GetOutput()), ocl::RadiusOf(this->GetRadius())) },
                  this->GetOutput());
  }

  double
  GetCostFactor() const override
  {
    // Selecting a value takes ITK about seven times as long as adding it.
    return 7 * ocl::CountPixels({ ocl::RadiusOf(this->GetRadius()) });
  }
};
} // namespace itk

#endif
