// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclHausdorffDistanceImageFilter_h
#define itkOclHausdorffDistanceImageFilter_h

#include "detail/itkOclDistanceOps.h"
#include "itkOclPassThroughImageFilter.h"

#include "itkHausdorffDistanceImageFilter.h"

namespace itk
{
/** \class OclHausdorffDistanceImageFilter
 * \brief HausdorffDistanceImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage1, typename TInputImage2>
class ITK_TEMPLATE_EXPORT OclHausdorffDistanceImageFilter
  : public OclPassThroughImageFilter<TInputImage1, HausdorffDistanceImageFilter<TInputImage1, TInputImage2>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclHausdorffDistanceImageFilter);

  using Self = OclHausdorffDistanceImageFilter;
  using Superclass = OclPassThroughImageFilter<TInputImage1, HausdorffDistanceImageFilter<TInputImage1, TInputImage2>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclHausdorffDistanceImageFilter, OclPassThroughImageFilter);

  typename Superclass::RealType
  GetHausdorffDistance() const override
  {
    return this->GetLastExecutionSite() == OclExecutionSite::Device ? m_Greatest : Superclass::GetHausdorffDistance();
  }

  typename Superclass::RealType
  GetAverageHausdorffDistance() const override
  {
    return this->GetLastExecutionSite() == OclExecutionSite::Device ? m_Mean
                                                                    : Superclass::GetAverageHausdorffDistance();
  }

protected:
  OclHausdorffDistanceImageFilter() = default;
  ~OclHausdorffDistanceImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Source      first = execution.SourceOf(this->GetInput1());
    const ocl::Source      second = execution.SourceOf(this->GetInput2());
    const ocl::Coordinates spacing = ocl::SpacingOf(*this->GetInput1(), this->GetUseImageSpacing());

    ocl::Job::Steps              steps(execution, 2);
    const ocl::DirectedDistances there = ocl::MeasureDistances(execution, first, second, spacing);
    steps.Next();
    const ocl::DirectedDistances back = ocl::MeasureDistances(execution, second, first, spacing);
    if (there.count == 0 || back.count == 0)
    {
      itkExceptionMacro(
        "An input is 0 everywhere, so it has no distance from the other. Give it at least one other pixel.");
    }
    m_Greatest = std::max(there.greatest, back.greatest);
    m_Mean = (there.mean + back.mean) / 2;
    this->PassInputThrough();
  }

private:
  double m_Greatest{};
  double m_Mean{};
};
} // namespace itk

#endif
