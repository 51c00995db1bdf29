// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclStatisticsImageFilter_h
#define itkOclStatisticsImageFilter_h

#include "detail/itkOclStatisticsOps.h"
#include "itkOclImageSink.h"

#include "itkStatisticsImageFilter.h"

namespace itk
{
/** \class OclStatisticsImageFilter
 * \brief StatisticsImageFilter on an OpenCL device.
 *
 * The sums are exact until they are rounded once, so they do not depend on the memory budget, the number of stream
 * divisions or the device. A pixel that is not finite makes them NaN.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage>
class ITK_TEMPLATE_EXPORT OclStatisticsImageFilter
  : public OclImageSink<TInputImage, StatisticsImageFilter<TInputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclStatisticsImageFilter);

  using Self = OclStatisticsImageFilter;
  using Superclass = OclImageSink<TInputImage, StatisticsImageFilter<TInputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclStatisticsImageFilter, OclImageSink);

protected:
  OclStatisticsImageFilter() = default;
  ~OclStatisticsImageFilter() override = default;

  void
  BeforeStreamedGenerateData() override
  {
    Superclass::BeforeStreamedGenerateData();
    m_OnDevice = {};
  }

  void
  DeviceStreamedGenerateData(ocl::Execution & execution) override
  {
    m_OnDevice.Merge(ocl::ComputeStatistics(execution, execution.SourceOf(this->GetInput())));
  }

  void
  AfterStreamedGenerateData() override
  {
    using Pixel = typename Superclass::PixelType;
    using Real = typename Superclass::RealType;

    // The outputs then describe the pieces that ran on the host, which are usually none.
    Superclass::AfterStreamedGenerateData();
    if (m_OnDevice.count == 0)
    {
      return;
    }
    const long double count = this->GetInput()->GetLargestPossibleRegion().GetNumberOfPixels();
    const long double sum = m_OnDevice.isAllFinite ? m_OnDevice.sum.GetValue() + this->GetSum() : NAN;
    const long double squares =
      m_OnDevice.isAllFinite ? m_OnDevice.sumOfSquares.GetValue() + this->GetSumOfSquares() : NAN;
    const long double variance = std::max(squares - sum * sum / count, 0.0L) / (count - 1);
    this->SetMinimum(std::min(this->GetMinimum(), ocl::ValueAs<Pixel>(m_OnDevice.minimum)));
    this->SetMaximum(std::max(this->GetMaximum(), ocl::ValueAs<Pixel>(m_OnDevice.maximum)));
    this->SetSum(static_cast<Real>(sum));
    this->SetSumOfSquares(static_cast<Real>(squares));
    this->SetMean(static_cast<Real>(sum / count));
    this->SetVariance(static_cast<Real>(variance));
    this->SetSigma(static_cast<Real>(std::sqrt(variance)));
  }

private:
  ocl::PixelStatistics m_OnDevice;
};
} // namespace itk

#endif
