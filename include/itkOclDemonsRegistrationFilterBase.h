// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDemonsRegistrationFilterBase_h
#define itkOclDemonsRegistrationFilterBase_h

#include "detail/itkOclDemons.h"
#include "detail/itkOclTransformDescription.h"
#include "itkOclImageSource.h"

#include <exception>

namespace itk
{
/** \class OclDemonsRegistrationFilterBase
 * \brief What the Demons filters share: the loop of TParent, the stock filter, with its iterations on the device.
 *
 * The filter computes the whole field, in float. The settings are read before each iteration, so observers may change
 * them.
 *
 * An observer of IterationEvent finds the current field in GetOutput(), and may change it. A plain Image costs two
 * transfers in each iteration for that. An OclImage, or the output after SetResidentOutput(true), leaves the device
 * only if the observer reads it.
 *
 * Only the stock difference function with its linear interpolator has a device form. Ask the filter for the metric and
 * the change, and not that function.
 *
 * \ingroup OclImaging
 */
template <typename TParent>
class ITK_TEMPLATE_EXPORT OclDemonsRegistrationFilterBase
  : public OclImageSource<typename TParent::DisplacementFieldType, TParent>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclDemonsRegistrationFilterBase);

  using Self = OclDemonsRegistrationFilterBase;
  using Superclass = OclImageSource<typename TParent::DisplacementFieldType, TParent>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkTypeMacro(OclDemonsRegistrationFilterBase, OclImageSource);

  double
  GetMetric() const override
  {
    return m_Measures ? m_Measures->meanSquaredDifference : Superclass::GetMetric();
  }

protected:
  OclDemonsRegistrationFilterBase() = default;
  ~OclDemonsRegistrationFilterBase() override = default;

  /** Fills in the settings that only one of the filters has. */
  virtual void
  DescribeOwnSettings(ocl::DemonsSettings & settings) const = 0;

  /** Empty if the last iteration was the stock code's. */
  const std::optional<ocl::DemonsMeasures> &
  GetMeasures() const
  {
    return m_Measures;
  }

  void
  EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  void
  GenerateData() override;

  void
  HostGenerateData() override;

  void
  DeviceGenerateData(ocl::Execution & execution) override;

private:
  using FunctionType = typename TParent::DemonsRegistrationFunctionType;

  /** Carries an observer's exception past the fall-back, which might take it for a failure of the device. */
  struct ObserverFailure
  {
    std::exception_ptr error;
  };

  template <typename TFunction>
  static auto
  CallObservers(const TFunction & function)
  {
    try
    {
      return function();
    }
    catch (...)
    {
      throw ObserverFailure{ std::current_exception() };
    }
  }

  /** Refuses those that have no device form. */
  ocl::DemonsSettings
  DescribeSettings(const ocl::Job & job) const;

  template <typename TImage>
  static ocl::DemonsImage
  DescribeImage(ocl::Execution & execution, const TImage * image);

  /** Keeps isInOutput true for just as long as the output holds the field after ElapsedIterations. */
  void
  Iterate(ocl::Execution & execution, bool & isInOutput);

  std::optional<ocl::DemonsMeasures> m_Measures;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkOclDemonsRegistrationFilterBase.hxx"
#endif

#endif
