// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclNormalizeImageFilter_h
#define itkOclNormalizeImageFilter_h

#include "detail/itkOclIntensityFormulas.h"
#include "detail/itkOclStatisticsOps.h"
#include "itkOclPixelwiseImageFilter.h"

#include "itkNormalizeImageFilter.h"

namespace itk
{
/** \class OclNormalizeImageFilter
 * \brief NormalizeImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclNormalizeImageFilter
  : public OclPixelwiseImageFilter<NormalizeImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclNormalizeImageFilter);

  using Self = OclNormalizeImageFilter;
  using Superclass = OclPixelwiseImageFilter<NormalizeImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclNormalizeImageFilter, OclPixelwiseImageFilter);

protected:
  OclNormalizeImageFilter() = default;
  ~OclNormalizeImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::PixelStatistics input = ocl::ComputeStatistics(execution, execution.SourceOf(this->GetInput()));
    this->Compute(
      execution,
      ocl::ShiftAndScale<typename TOutputImage::PixelType>(-input.GetMean(), 1 / std::sqrt(input.GetVariance())));
  }
};
} // namespace itk

#endif
