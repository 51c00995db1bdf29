// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclGrayscaleErodeImageFilter_h
#define itkOclGrayscaleErodeImageFilter_h

#include "detail/itkOclMorphologyFilters.h"
#include "itkOclImageToImageFilter.h"

#include "itkGrayscaleErodeImageFilter.h"

namespace itk
{
/** \class OclGrayscaleErodeImageFilter
 * \brief GrayscaleErodeImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class ITK_TEMPLATE_EXPORT OclGrayscaleErodeImageFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 GrayscaleErodeImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclGrayscaleErodeImageFilter);

  using Self = OclGrayscaleErodeImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, GrayscaleErodeImageFilter<TInputImage, TOutputImage, TKernel>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclGrayscaleErodeImageFilter, OclImageToImageFilter);

protected:
  OclGrayscaleErodeImageFilter() = default;
  ~OclGrayscaleErodeImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    execution.Run(
      this->GetInput(), ocl::GrayscaleMorphologyOf(ocl::Morphology::Erosion, *this, execution), this->GetOutput());
  }
};
} // namespace itk

#endif
