// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImageToImageMetricv4_hxx
#define itkOclImageToImageMetricv4_hxx

#include "itkOclImageToImageMetricv4.h"

namespace itk
{
template <typename TParent>
void
OclImageToImageMetricv4<TParent>::Initialize()
{
  m_DeviceMetric.reset();
  m_Site = OclExecutionSite::None;
  m_DefersGradientImage = true;
  m_IsGradientImageDue = false;
  // This leaves out what the parent adds, which is work on all the pixels.
  ImageMetricType::Initialize(); // NOLINT(bugprone-parent-virtual-call)

  const auto onHost = [this] { this->InitializeStockCode(); };
  m_Site = this->PrefersHost() ? ocl::DispatchToHost(*this, onHost)
                               : ocl::Dispatch(
                                   *this, [this](ocl::Execution & execution) { this->Upload(execution); }, onHost);
}

template <typename TParent>
auto
OclImageToImageMetricv4<TParent>::GetValue() const -> MeasureType
{
  return this->EvaluateOnDevice(nullptr) ? this->m_Value : TParent::GetValue();
}

template <typename TParent>
void
OclImageToImageMetricv4<TParent>::GetValueAndDerivative(MeasureType & value, DerivativeType & derivative) const
{
  if (this->EvaluateOnDevice(&derivative))
  {
    value = this->m_Value;
  }
  else
  {
    TParent::GetValueAndDerivative(value, derivative);
  }
}

template <typename TParent>
void
OclImageToImageMetricv4<TParent>::SetFixedTransform(FixedTransformType * transform)
{
  const bool isUploaded = m_UploadedTime == this->GetInputsTime();
  TParent::SetFixedTransform(transform);
  m_UploadedTime = isUploaded ? this->GetInputsTime() : m_UploadedTime;
}

template <typename TParent>
void
OclImageToImageMetricv4<TParent>::SetMovingTransform(MovingTransformType * transform)
{
  const bool isUploaded = m_UploadedTime == this->GetInputsTime();
  TParent::SetMovingTransform(transform);
  m_UploadedTime = isUploaded ? this->GetInputsTime() : m_UploadedTime;
}

template <typename TParent>
auto
OclImageToImageMetricv4<TParent>::GetMovingImageGradientImage() const -> const MovingImageGradientImageType *
{
  if (std::exchange(m_IsGradientImageDue, false))
  {
    TParent::ComputeMovingImageGradientFilterImage();
  }
  return this->m_MovingImageGradientImage;
}

template <typename TParent>
void
OclImageToImageMetricv4<TParent>::ComputeMovingImageGradientFilterImage() const
{
  m_IsGradientImageDue = m_DefersGradientImage;
  if (!m_DefersGradientImage)
  {
    TParent::ComputeMovingImageGradientFilterImage();
  }
}

template <typename TParent>
bool
OclImageToImageMetricv4<TParent>::EvaluateOnDevice(DerivativeType * derivative) const
{
  // The stock code also runs if Initialize() failed before it could choose.
  if (!m_DeviceMetric && !m_DefersGradientImage)
  {
    return false;
  }
  // ITK's evaluations are const, although they keep their results too.
  auto & self = const_cast<Self &>(*this);
  self.m_Site = ocl::Dispatch(
    *this,
    [&](ocl::Execution & execution) { self.Evaluate(execution, derivative); },
    [&] { self.InitializeStockCode(); });
  return m_Site == OclExecutionSite::Device;
}

template <typename TParent>
void
OclImageToImageMetricv4<TParent>::Evaluate(ocl::Job & job, [[maybe_unused]] DerivativeType * derivative)
{
  if (!m_DeviceMetric || m_UploadedTime != this->GetInputsTime())
  {
    this->Upload(job);
  }
  if constexpr (ocl::v4::HasDeviceImages<ImageMetricType>)
  {
    if (this->HasLocalSupport())
    {
      this->VerifyDisplacementFieldSizeAndPhysicalSpace();
    }
    DerivativeType none;
    if (derivative && derivative->GetSize() != this->GetNumberOfParameters())
    {
      derivative->SetSize(this->GetNumberOfParameters());
    }
    const ocl::v4::MetricValue found = m_DeviceMetric->Evaluate(job,
                                                                ocl::DescribeParts(*this->m_FixedTransform),
                                                                ocl::v4::DescribeOptimized(*this->m_MovingTransform),
                                                                derivative ? derivative->data_block() : nullptr);
    this->m_Value = static_cast<MeasureType>(found.value);
    this->m_NumberOfValidPoints = found.validCount;
    this->KeepResults(*m_DeviceMetric);
    this->VerifyNumberOfValidPoints(this->m_Value, derivative ? *derivative : none);
  }
}

template <typename TParent>
void
OclImageToImageMetricv4<TParent>::Upload(ocl::Job & job)
{
  m_DeviceMetric.reset();
  if constexpr (ocl::v4::HasDeviceImages<ImageMetricType>)
  {
    using Value = typename ImageMetricType::InternalComputationValueType;
    const SmartPointer<const ImageBase<TParent::VirtualImageDimension>> domain = this->GetVirtualImage();
    if (!this->m_FixedImage || !this->m_MovingImage || !domain)
    {
      job.Fail("the metric lacks an image. Set both images, and call Initialize().");
    }
    ocl::v4::MetricInputs inputs{
      ocl::v4::SettingsOf<TParent>(job, *this),
      ocl::v4::DescribeMaskedImage<Value>(job, *this->m_FixedImage, this->GetFixedImageMask()),
      ocl::v4::DescribeMaskedImage<Value>(job, *this->m_MovingImage, this->GetMovingImageMask())
    };
    if (this->GetUseSampledPointSet())
    {
      inputs.points = ocl::v4::DescribePoints(job, this->GetVirtualSampledPointSet());
      if (!this->GetUseVirtualSampledPointSet())
      {
        inputs.fixedPoints = ocl::v4::DescribePoints(job, this->GetFixedSampledPointSet());
      }
    }
    m_DeviceMetric = ocl::v4::Metric::Create(
      job, ocl::v4::DescribeSpace<Value>(*domain), inputs, ocl::DescribeParts(*this->m_FixedTransform));
    m_UploadedTime = this->GetInputsTime();
  }
  else
  {
    ocl::v4::RefuseImages(job);
  }
}

template <typename TParent>
void
OclImageToImageMetricv4<TParent>::InitializeStockCode()
{
  m_DeviceMetric.reset();
  m_DefersGradientImage = false;
  ocl::MoveToHost(this->m_FixedImage);
  ocl::MoveToHost(this->m_MovingImage);
  TParent::Initialize();
}

template <typename TParent>
ModifiedTimeType
OclImageToImageMetricv4<TParent>::GetInputsTime() const
{
  const auto * const                  points = this->GetVirtualSampledPointSet();
  const std::array<const Object *, 7> inputs{ this,
                                              this->m_FixedImage,
                                              this->m_MovingImage,
                                              this->GetFixedImageMask(),
                                              this->GetMovingImageMask(),
                                              points,
                                              points ? points->GetPoints() : nullptr };
  ModifiedTimeType                    latest = 0;
  for (const Object * const input : inputs)
  {
    latest = std::max(latest, input ? input->GetMTime() : 0);
  }
  return latest;
}

template <typename TParent>
void
OclImageToImageMetricv4<TParent>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "LastExecutionSite: " << m_Site << std::endl;
}
} // namespace itk

#endif
