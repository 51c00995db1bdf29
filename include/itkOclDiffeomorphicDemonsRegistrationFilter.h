// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDiffeomorphicDemonsRegistrationFilter_h
#define itkOclDiffeomorphicDemonsRegistrationFilter_h

#include "itkOclDemonsRegistrationFilterBase.h"

#include "itkDiffeomorphicDemonsRegistrationFilter.h"

namespace itk
{
/** \class OclDiffeomorphicDemonsRegistrationFilter
 * \brief DiffeomorphicDemonsRegistrationFilter on an OpenCL device.
 *
 * \sa OclDemonsRegistrationFilterBase
 * \ingroup OclImaging
 */
template <typename TFixedImage, typename TMovingImage, typename TDisplacementField>
class ITK_TEMPLATE_EXPORT OclDiffeomorphicDemonsRegistrationFilter
  : public OclDemonsRegistrationFilterBase<
      DiffeomorphicDemonsRegistrationFilter<TFixedImage, TMovingImage, TDisplacementField>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclDiffeomorphicDemonsRegistrationFilter);

  using Self = OclDiffeomorphicDemonsRegistrationFilter;
  using Superclass = OclDemonsRegistrationFilterBase<
    DiffeomorphicDemonsRegistrationFilter<TFixedImage, TMovingImage, TDisplacementField>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclDiffeomorphicDemonsRegistrationFilter, OclDemonsRegistrationFilterBase);

  const double &
  GetRMSChange() const override
  {
    const std::optional<ocl::DemonsMeasures> & measures = this->GetMeasures();
    return measures ? measures->rmsChange : Superclass::GetRMSChange();
  }

protected:
  OclDiffeomorphicDemonsRegistrationFilter() = default;
  ~OclDiffeomorphicDemonsRegistrationFilter() override = default;

  void
  DescribeOwnSettings(ocl::DemonsSettings & settings) const override
  {
    settings.isDiffeomorphic = true;
    settings.gradient = static_cast<ocl::DemonsGradient>(this->GetUseGradientType());
    settings.maximumStepLength = this->GetMaximumUpdateStepLength();
    settings.usesFirstOrderExp = this->GetUseFirstOrderExp();
  }
};
} // namespace itk

#endif
