// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMinimumImageFilter_h
#define itkOclMinimumImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkMinimumImageFilter.h"

namespace itk
{
/** \class OclMinimumImageFilter
 * \brief MinimumImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class ITK_TEMPLATE_EXPORT OclMinimumImageFilter
  : public OclPixelwiseImageFilter<MinimumImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclMinimumImageFilter);

  using Self = OclMinimumImageFilter;
  using Superclass =
    OclPixelwiseImageFilter<MinimumImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclMinimumImageFilter, OclPixelwiseImageFilter);

protected:
  OclMinimumImageFilter() = default;
  ~OclMinimumImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    this->Compute(execution, { "a < b ? a : b" });
  }
};
} // namespace itk

#endif
