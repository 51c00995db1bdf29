// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclBinaryErodeImageFilter_h
#define itkOclBinaryErodeImageFilter_h

#include "detail/itkOclMorphologyFilters.h"
#include "itkOclImageToImageFilter.h"

#include "itkBinaryErodeImageFilter.h"

namespace itk
{
/** \class OclBinaryErodeImageFilter
 * \brief BinaryErodeImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class ITK_TEMPLATE_EXPORT OclBinaryErodeImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, BinaryErodeImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclBinaryErodeImageFilter);

  using Self = OclBinaryErodeImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, BinaryErodeImageFilter<TInputImage, TOutputImage, TKernel>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclBinaryErodeImageFilter, OclImageToImageFilter);

protected:
  OclBinaryErodeImageFilter() = default;
  ~OclBinaryErodeImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    execution.Run(
      this->GetInput(), ocl::BinaryMorphologyOf(ocl::Morphology::Erosion, *this, execution), this->GetOutput());
  }
};
} // namespace itk

#endif
