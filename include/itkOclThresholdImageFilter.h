// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclThresholdImageFilter_h
#define itkOclThresholdImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkThresholdImageFilter.h"

namespace itk
{
/** \class OclThresholdImageFilter
 * \brief ThresholdImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TImage>
class ITK_TEMPLATE_EXPORT OclThresholdImageFilter : public OclPixelwiseImageFilter<ThresholdImageFilter<TImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclThresholdImageFilter);

  using Self = OclThresholdImageFilter;
  using Superclass = OclPixelwiseImageFilter<ThresholdImageFilter<TImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclThresholdImageFilter, OclPixelwiseImageFilter);

protected:
  OclThresholdImageFilter() = default;
  ~OclThresholdImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    ocl::Formula formula("lower <= a && a <= upper ? a : outside");
    formula.With("lower", this->GetLower()).With("upper", this->GetUpper()).With("outside", this->GetOutsideValue());
    this->Compute(execution, formula);
  }
};
} // namespace itk

#endif
