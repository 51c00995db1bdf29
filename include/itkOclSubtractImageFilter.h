// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclSubtractImageFilter_h
#define itkOclSubtractImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkSubtractImageFilter.h"

namespace itk
{
/** \class OclSubtractImageFilter
 * \brief SubtractImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class ITK_TEMPLATE_EXPORT OclSubtractImageFilter
  : public OclPixelwiseImageFilter<SubtractImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclSubtractImageFilter);

  using Self = OclSubtractImageFilter;
  using Superclass =
    OclPixelwiseImageFilter<SubtractImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclSubtractImageFilter, OclPixelwiseImageFilter);

protected:
  OclSubtractImageFilter() = default;
  ~OclSubtractImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    this->Compute(execution, { "a - b" });
  }
};
} // namespace itk

#endif
