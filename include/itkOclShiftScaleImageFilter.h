// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclShiftScaleImageFilter_h
#define itkOclShiftScaleImageFilter_h

#include "detail/itkOclIntensityFormulas.h"
#include "itkOclPixelwiseImageFilter.h"

#include "itkShiftScaleImageFilter.h"

namespace itk
{
/** \class OclShiftScaleImageFilter
 * \brief ShiftScaleImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclShiftScaleImageFilter
  : public OclPixelwiseImageFilter<ShiftScaleImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclShiftScaleImageFilter);

  using Self = OclShiftScaleImageFilter;
  using Superclass = OclPixelwiseImageFilter<ShiftScaleImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclShiftScaleImageFilter, OclPixelwiseImageFilter);

  SizeValueType
  GetUnderflowCount() const override
  {
    return this->GetLastExecutionSite() == OclExecutionSite::Device ? m_Clamped.counts.front()
                                                                    : Superclass::GetUnderflowCount();
  }

  SizeValueType
  GetOverflowCount() const override
  {
    return this->GetLastExecutionSite() == OclExecutionSite::Device ? m_Clamped.counts.back()
                                                                    : Superclass::GetOverflowCount();
  }

protected:
  OclShiftScaleImageFilter() = default;
  ~OclShiftScaleImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Formula formula =
      ocl::ShiftAndScale<typename TOutputImage::PixelType>(this->GetShift(), this->GetScale());
    this->Compute(execution, formula, &m_Clamped);
  }

private:
  ocl::Tally m_Clamped{ { "value < lowest", "value > greatest" } };
};
} // namespace itk

#endif
