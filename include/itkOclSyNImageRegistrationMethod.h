// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclSyNImageRegistrationMethod_h
#define itkOclSyNImageRegistrationMethod_h

#include "detail/itkOclSyNOps.h"
#include "itkOclImageToImageMetricv4.h"

#include "itkSyNImageRegistrationMethod.h"

namespace itk
{
/** \class OclSyNImageRegistrationMethod
 * \brief SyNImageRegistrationMethod on an OpenCL device.
 *
 * The images and the four fields to and from the middle stay on the device for a whole level. An observer of
 * IterationEvent that asks for a transform to the middle gets the present one, at the cost of its transfers.
 *
 * The metric may be ITK's neighbourhood correlation, mean squares, Mattes or Demons metric, the Ocl form of one, or an
 * ObjectToObjectMultiMetricv4 of them. It only supplies the settings, and is not evaluated itself. A level that has no
 * device form, or does not fit the device, runs the stock code.
 *
 * \ingroup OclImaging
 */
template <typename TFixedImage,
          typename TMovingImage,
          typename TOutputTransform = DisplacementFieldTransform<double, TFixedImage::ImageDimension>,
          typename TVirtualImage = TFixedImage,
          typename TPointSet = PointSet<unsigned int, TFixedImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT OclSyNImageRegistrationMethod
  : public SyNImageRegistrationMethod<TFixedImage, TMovingImage, TOutputTransform, TVirtualImage, TPointSet>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclSyNImageRegistrationMethod);

  using Self = OclSyNImageRegistrationMethod;
  using Superclass = SyNImageRegistrationMethod<TFixedImage, TMovingImage, TOutputTransform, TVirtualImage, TPointSet>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclSyNImageRegistrationMethod, SyNImageRegistrationMethod);

  using RealType = typename Superclass::RealType;
  using DisplacementFieldType = typename Superclass::DisplacementFieldType;
  using ImageMetricType = typename Superclass::ImageMetricType;

  /** Where the last level that had iterations ran. */
  OclExecutionSite
  GetLastExecutionSite() const
  {
    return m_Site;
  }

  const TOutputTransform *
  GetFixedToMiddleTransform() const override
  {
    return const_cast<Self *>(this)->GetModifiableFixedToMiddleTransform();
  }

  const TOutputTransform *
  GetMovingToMiddleTransform() const override
  {
    return const_cast<Self *>(this)->GetModifiableMovingToMiddleTransform();
  }

  TOutputTransform *
  GetModifiableFixedToMiddleTransform() override
  {
    this->DownloadForObserver();
    return this->m_FixedToMiddleTransform;
  }

  TOutputTransform *
  GetModifiableMovingToMiddleTransform() override
  {
    this->DownloadForObserver();
    return this->m_MovingToMiddleTransform;
  }

#ifndef ITK_FUTURE_LEGACY_REMOVE
  TOutputTransform *
  GetFixedToMiddleTransform() override
  {
    return this->GetModifiableFixedToMiddleTransform();
  }

  TOutputTransform *
  GetMovingToMiddleTransform() override
  {
    return this->GetModifiableMovingToMiddleTransform();
  }
#endif

protected:
  OclSyNImageRegistrationMethod() = default;
  ~OclSyNImageRegistrationMethod() override = default;

  /** Whether to run this level's stock code by choice, which is no fall-back. */
  virtual bool
  PrefersHost()
  {
    return false;
  }

  void
  StartOptimization() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  /** Gives what an observer threw, if one did. That ends the level, but is no failure of the device. */
  std::exception_ptr
  OptimizeOnDevice(ocl::Job & job);

  ocl::v4::SyNLevel
  DescribeLevel(const ocl::Job & job);

  ocl::v4::MetricInputs
  DescribeMetric(const ocl::Job & job, const Object & metric, SizeValueType number) const;

  ocl::v4::SyNStep
  DescribeStep() const;

  /** The stock method leaves such transforms on the metric, and ANTs's observer knows SyN by their class. */
  void
  GiveMetricIdentityFields();

  void
  UploadFields(const ocl::Job & job, ocl::v4::SyN & level) const;

  /** Does nothing unless the device has newer fields than the transforms do. */
  void
  DownloadFields();

  /** A failure is kept from the observer, and the level then falls back. */
  void
  DownloadForObserver()
  {
    try
    {
      this->DownloadFields();
    }
    catch (...)
    {
      m_DownloadError = std::current_exception();
    }
  }

  /** Null while the transforms are up to date. */
  const ocl::v4::SyN * m_NewerFields{ nullptr };
  SizeValueType        m_DownloadedIteration{ 0 };
  std::exception_ptr   m_DownloadError;
  OclExecutionSite     m_Site{ OclExecutionSite::None };
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkOclSyNImageRegistrationMethod.hxx"
#endif

#endif
