// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclClampImageFilter_h
#define itkOclClampImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkClampImageFilter.h"

namespace itk
{
/** \class OclClampImageFilter
 * \brief ClampImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclClampImageFilter
  : public OclPixelwiseImageFilter<ClampImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclClampImageFilter);

  using Self = OclClampImageFilter;
  using Superclass = OclPixelwiseImageFilter<ClampImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclClampImageFilter, OclPixelwiseImageFilter);

protected:
  OclClampImageFilter() = default;
  ~OclClampImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    ocl::Formula formula("(Real)a < lower ? lower : (Real)a > upper ? upper : CAST(a)");
    this->Compute(execution, formula.With("lower", this->GetLowerBound()).With("upper", this->GetUpperBound()));
  }
};
} // namespace itk

#endif
