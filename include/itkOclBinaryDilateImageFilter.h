// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclBinaryDilateImageFilter_h
#define itkOclBinaryDilateImageFilter_h

#include "detail/itkOclMorphologyFilters.h"
#include "itkOclImageToImageFilter.h"

#include "itkBinaryDilateImageFilter.h"

namespace itk
{
/** \class OclBinaryDilateImageFilter
 * \brief BinaryDilateImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class ITK_TEMPLATE_EXPORT OclBinaryDilateImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, BinaryDilateImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclBinaryDilateImageFilter);

  using Self = OclBinaryDilateImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, BinaryDilateImageFilter<TInputImage, TOutputImage, TKernel>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclBinaryDilateImageFilter, OclImageToImageFilter);

protected:
  OclBinaryDilateImageFilter() = default;
  ~OclBinaryDilateImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    execution.Run(
      this->GetInput(), ocl::BinaryMorphologyOf(ocl::Morphology::Dilation, *this, execution), this->GetOutput());
  }
};
} // namespace itk

#endif
