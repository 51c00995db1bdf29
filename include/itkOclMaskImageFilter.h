// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMaskImageFilter_h
#define itkOclMaskImageFilter_h

#include "detail/itkOclMaskOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkMaskImageFilter.h"

namespace itk
{
/** \class OclMaskImageFilter
 * \brief MaskImageFilter on an OpenCL device.
 *
 * Both inputs must be images, not constants, and the mask's pixels must be scalars.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TMaskImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT OclMaskImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, MaskImageFilter<TInputImage, TMaskImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclMaskImageFilter);

  using Self = OclMaskImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, MaskImageFilter<TInputImage, TMaskImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclMaskImageFilter, OclImageToImageFilter);

protected:
  OclMaskImageFilter() = default;
  ~OclMaskImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    auto * const input = dynamic_cast<TInputImage *>(this->ProcessObject::GetInput(0));
    auto * const mask = dynamic_cast<TMaskImage *>(this->ProcessObject::GetInput(1));
    if (!input || !mask)
    {
      execution.Refuse("a constant in place of an image has no device form. Give it an image and a mask.");
    }
    // One input's source may have made another request of the other input.
    this->GenerateInputRequestedRegion();
    // It checks the outside value of a VectorImage, and gives the default one its length.
    this->BeforeThreadedGenerateData();

    const ocl::Layout output = ocl::WholeLayoutOf(*this->GetOutput());
    const ocl::Source maskPixels = execution.SourceOf(mask);
    if constexpr (ocl::HasDeviceForm<TMaskImage> && ocl::HasDeviceForm<TOutputImage>)
    {
      const ocl::Passes passes{ ocl::Mask(
        output, maskPixels, ocl::BytesOfPixel(this->GetMaskingValue()), ocl::BytesOfPixel(this->GetOutsideValue())) };
      // An image that masks itself must keep its pixels while they are read.
      static_cast<DataObject *>(input) == mask ? execution.Run(input, passes, this->GetOutput())
                                               : this->RunInPlaceIfAllowed(execution, passes);
    }
  }
};
} // namespace itk

#endif
