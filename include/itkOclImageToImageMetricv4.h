// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImageToImageMetricv4_h
#define itkOclImageToImageMetricv4_h

#include "detail/itkOclDispatcher.h"
#include "detail/itkOclMetricv4Description.h"

namespace itk
{
/** \class OclImageToImageMetricv4
 * \brief Gives one of ITK's v4 image metrics, TParent, a device form.
 *
 * Initialize() uploads the images, the masks and the sampled points. An evaluation then sends only the transform, so
 * the metric serves any v4 optimizer. If something has no device form, the stock code runs from then until the next
 * Initialize(), with one warning, unless fall-back is forbidden.
 *
 * Call Modified() on an image or a mask whose pixels you change after Initialize().
 *
 * \ingroup OclImaging
 */
template <typename TParent>
class ITK_TEMPLATE_EXPORT OclImageToImageMetricv4 : public TParent
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclImageToImageMetricv4);

  using Self = OclImageToImageMetricv4;
  using Superclass = TParent;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkTypeMacro(OclImageToImageMetricv4, TParent);

  using ImageMetricType = typename TParent::Superclass;
  using MeasureType = typename ImageMetricType::MeasureType;
  using DerivativeType = typename ImageMetricType::DerivativeType;
  using FixedTransformType = typename ImageMetricType::FixedTransformType;
  using MovingTransformType = typename ImageMetricType::MovingTransformType;
  using MovingImageGradientImageType = typename ImageMetricType::MovingImageGradientImageType;

  /** Where the last initialization or evaluation ran. */
  OclExecutionSite
  GetLastExecutionSite() const
  {
    return m_Site;
  }

  void
  Initialize() override;

  MeasureType
  GetValue() const override;

  void
  GetValueAndDerivative(MeasureType & value, DerivativeType & derivative) const override;

  /** Another transform needs no new upload. */
  void
  SetFixedTransform(FixedTransformType * transform) override;

  void
  SetMovingTransform(MovingTransformType * transform) override;

  /** The device has a gradient image of its own. The host computes this one when it is first asked for. */
  const MovingImageGradientImageType *
  GetMovingImageGradientImage() const override;

  MovingImageGradientImageType *
  GetModifiableMovingImageGradientImage() override
  {
    return const_cast<MovingImageGradientImageType *>(std::as_const(*this).GetMovingImageGradientImage());
  }

#ifndef ITK_FUTURE_LEGACY_REMOVE
  MovingImageGradientImageType *
  GetMovingImageGradientImage() override
  {
    return this->GetModifiableMovingImageGradientImage();
  }
#endif

protected:
  OclImageToImageMetricv4() = default;
  ~OclImageToImageMetricv4() override = default;

  /** Whether to run the stock code by choice, which is no fall-back. The virtual domain is known by then. */
  virtual bool
  PrefersHost() const
  {
    return false;
  }

  /** Takes over any further results of an evaluation, or throws as the stock metric would. */
  virtual void
  KeepResults(const ocl::v4::Metric &)
  {}

  void
  ComputeMovingImageGradientFilterImage() const override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  /** Whether the device did it. The derivative may be null. */
  bool
  EvaluateOnDevice(DerivativeType * derivative) const;

  void
  Evaluate(ocl::Job & job, DerivativeType * derivative);

  void
  Upload(ocl::Job & job);

  void
  InitializeStockCode();

  /** The last change to anything that the device holds. */
  ModifiedTimeType
  GetInputsTime() const;

  std::unique_ptr<ocl::v4::Metric> m_DeviceMetric;
  ModifiedTimeType                 m_UploadedTime{};
  OclExecutionSite                 m_Site{ OclExecutionSite::None };
  bool                             m_DefersGradientImage{ false };
  mutable bool                     m_IsGradientImageDue{ false };
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkOclImageToImageMetricv4.hxx"
#endif

#endif
