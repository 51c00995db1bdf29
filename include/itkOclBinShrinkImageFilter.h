// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclBinShrinkImageFilter_h
#define itkOclBinShrinkImageFilter_h

#include "detail/itkOclNeighborhoodOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkBinShrinkImageFilter.h"

namespace itk
{
/** \class OclBinShrinkImageFilter
 * \brief BinShrinkImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclBinShrinkImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, BinShrinkImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclBinShrinkImageFilter);

  using Self = OclBinShrinkImageFilter;
  using Superclass = OclImageToImageFilter<TInputImage, TOutputImage, BinShrinkImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclBinShrinkImageFilter, OclImageToImageFilter);

protected:
  OclBinShrinkImageFilter() = default;
  ~OclBinShrinkImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    ocl::Extent factors{ 1, 1, 1, 1 };
    std::copy_n(this->GetShrinkFactors().Begin(), ocl::DeviceAxes(TInputImage::ImageDimension), factors.begin());

    // ITK rounds only scalar pixels.
    constexpr bool rounds = std::is_integral_v<typename TOutputImage::PixelType>;
    execution.Run(
      this->GetInput(), { ocl::BinShrink(ocl::WholeLayoutOf(*this->GetOutput()), factors, rounds) }, this->GetOutput());
  }
};
} // namespace itk

#endif
