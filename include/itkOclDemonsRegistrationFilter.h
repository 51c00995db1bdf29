// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDemonsRegistrationFilter_h
#define itkOclDemonsRegistrationFilter_h

#include "itkOclDemonsRegistrationFilterBase.h"

#include "itkDemonsRegistrationFilter.h"

namespace itk
{
/** \class OclDemonsRegistrationFilter
 * \brief DemonsRegistrationFilter on an OpenCL device.
 *
 * \sa OclDemonsRegistrationFilterBase
 * \ingroup OclImaging
 */
template <typename TFixedImage, typename TMovingImage, typename TDisplacementField>
class ITK_TEMPLATE_EXPORT OclDemonsRegistrationFilter
  : public OclDemonsRegistrationFilterBase<DemonsRegistrationFilter<TFixedImage, TMovingImage, TDisplacementField>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclDemonsRegistrationFilter);

  using Self = OclDemonsRegistrationFilter;
  using Superclass =
    OclDemonsRegistrationFilterBase<DemonsRegistrationFilter<TFixedImage, TMovingImage, TDisplacementField>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclDemonsRegistrationFilter, OclDemonsRegistrationFilterBase);

protected:
  OclDemonsRegistrationFilter() = default;
  ~OclDemonsRegistrationFilter() override = default;

  void
  DescribeOwnSettings(ocl::DemonsSettings & settings) const override
  {
    settings.gradient =
      this->GetUseMovingImageGradient() ? ocl::DemonsGradient::MappedMoving : ocl::DemonsGradient::Fixed;
  }
};
} // namespace itk

#endif
