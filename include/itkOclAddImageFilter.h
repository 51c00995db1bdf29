// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclAddImageFilter_h
#define itkOclAddImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkAddImageFilter.h"

namespace itk
{
/** \class OclAddImageFilter
 * \brief AddImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class ITK_TEMPLATE_EXPORT OclAddImageFilter
  : public OclPixelwiseImageFilter<AddImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclAddImageFilter);

  using Self = OclAddImageFilter;
  using Superclass = OclPixelwiseImageFilter<AddImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclAddImageFilter, OclPixelwiseImageFilter);

protected:
  OclAddImageFilter() = default;
  ~OclAddImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    this->Compute(execution, { "a + b" });
  }
};
} // namespace itk

#endif
