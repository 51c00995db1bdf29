// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMinimumMaximumImageFilter_h
#define itkOclMinimumMaximumImageFilter_h

#include "detail/itkOclStatisticsOps.h"
#include "itkOclImageSink.h"

#include "itkMinimumMaximumImageFilter.h"

namespace itk
{
/** \class OclMinimumMaximumImageFilter
 * \brief MinimumMaximumImageFilter on an OpenCL device.
 *
 * It passes over NaN.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage>
class ITK_TEMPLATE_EXPORT OclMinimumMaximumImageFilter
  : public OclImageSink<TInputImage, MinimumMaximumImageFilter<TInputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclMinimumMaximumImageFilter);

  using Self = OclMinimumMaximumImageFilter;
  using Superclass = OclImageSink<TInputImage, MinimumMaximumImageFilter<TInputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclMinimumMaximumImageFilter, OclImageSink);

protected:
  OclMinimumMaximumImageFilter() = default;
  ~OclMinimumMaximumImageFilter() override = default;

  void
  BeforeStreamedGenerateData() override
  {
    Superclass::BeforeStreamedGenerateData();
    m_OnDevice = {};
  }

  void
  DeviceStreamedGenerateData(ocl::Execution & execution) override
  {
    m_OnDevice.Merge(ocl::FindExtrema(execution, execution.SourceOf(this->GetInput())));
  }

  void
  AfterStreamedGenerateData() override
  {
    using Pixel = typename TInputImage::PixelType;

    // The outputs then describe the pieces that ran on the host, which are usually none.
    Superclass::AfterStreamedGenerateData();
    if (m_OnDevice.count > 0)
    {
      this->SetMinimum(std::min(this->GetMinimum(), ocl::ValueAs<Pixel>(m_OnDevice.minimum)));
      this->SetMaximum(std::max(this->GetMaximum(), ocl::ValueAs<Pixel>(m_OnDevice.maximum)));
    }
  }

private:
  ocl::PixelStatistics m_OnDevice;
};
} // namespace itk

#endif
