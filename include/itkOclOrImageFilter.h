// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclOrImageFilter_h
#define itkOclOrImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkOrImageFilter.h"

namespace itk
{
/** \class OclOrImageFilter
 * \brief OrImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class ITK_TEMPLATE_EXPORT OclOrImageFilter
  : public OclPixelwiseImageFilter<OrImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclOrImageFilter);

  using Self = OclOrImageFilter;
  using Superclass = OclPixelwiseImageFilter<OrImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclOrImageFilter, OclPixelwiseImageFilter);

protected:
  OclOrImageFilter() = default;
  ~OclOrImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    this->Compute(execution, { "a | b" });
  }
};
} // namespace itk

#endif
