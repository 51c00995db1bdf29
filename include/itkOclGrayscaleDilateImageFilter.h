// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclGrayscaleDilateImageFilter_h
#define itkOclGrayscaleDilateImageFilter_h

#include "detail/itkOclMorphologyFilters.h"
#include "itkOclImageToImageFilter.h"

#include "itkGrayscaleDilateImageFilter.h"

namespace itk
{
/** \class OclGrayscaleDilateImageFilter
 * \brief GrayscaleDilateImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class ITK_TEMPLATE_EXPORT OclGrayscaleDilateImageFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 GrayscaleDilateImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclGrayscaleDilateImageFilter);

  using Self = OclGrayscaleDilateImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, GrayscaleDilateImageFilter<TInputImage, TOutputImage, TKernel>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclGrayscaleDilateImageFilter, OclImageToImageFilter);

protected:
  OclGrayscaleDilateImageFilter() = default;
  ~OclGrayscaleDilateImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    execution.Run(
      this->GetInput(), ocl::GrayscaleMorphologyOf(ocl::Morphology::Dilation, *this, execution), this->GetOutput());
  }
};
} // namespace itk

#endif
