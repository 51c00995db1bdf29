// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMaximumImageFilter_h
#define itkOclMaximumImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkMaximumImageFilter.h"

namespace itk
{
/** \class OclMaximumImageFilter
 * \brief MaximumImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class ITK_TEMPLATE_EXPORT OclMaximumImageFilter
  : public OclPixelwiseImageFilter<MaximumImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclMaximumImageFilter);

  using Self = OclMaximumImageFilter;
  using Superclass =
    OclPixelwiseImageFilter<MaximumImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclMaximumImageFilter, OclPixelwiseImageFilter);

protected:
  OclMaximumImageFilter() = default;
  ~OclMaximumImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    this->Compute(execution, { "a > b ? a : b" });
  }
};
} // namespace itk

#endif
