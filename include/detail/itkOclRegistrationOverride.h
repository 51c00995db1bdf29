// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRegistrationOverride_h
#define itkOclRegistrationOverride_h

#include "detail/itkOclInputKeepingScope.h"
#include "detail/itkOclObjectFactory.h"
#include "detail/itkOclOverridePolicy.h"
#include "itkOclSyNImageRegistrationMethod.h"

/** \file
 * What a factory makes in place of a stock v4 metric or SyN: the Ocl class where the device pays, else the stock one.
 */

namespace itk::ocl
{
/** Chooses, and notes the work if the choice is the host. */
inline bool
PrefersHostFor(const Work & work)
{
  const bool usesDevice = ShouldUseDevice(work);
  if (!usesDevice)
  {
    NoteStockRun(work);
  }
  return !usesDevice;
}

template <typename TImage>
std::uint64_t
BytesOf(const TImage * image)
{
  return image ? image->GetBufferedRegion().GetNumberOfPixels() * sizeof(typename TImage::PixelType) : 0;
}

/** \ingroup OclImaging */
template <typename TOclMetric>
class MetricOverride final : public TOclMetric
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(MetricOverride);

  using Self = MetricOverride;
  using Pointer = SmartPointer<Self>;
  using Stock = typename TOclMetric::Superclass::Superclass;
  using MeasureType = typename TOclMetric::MeasureType;

  itkFactorylessNewMacro(Self);

  static void
  AddTo(OclObjectFactory & factory)
  {
    factory.Add(typeid(Stock), typeid(TOclMetric), [] { return LightObject::Pointer(Self::New()); });
  }

  void
  Initialize() override
  {
    const InputKeepingScope scope;
    TOclMetric::Initialize();
  }

  MeasureType
  GetValue() const override
  {
    const InputKeepingScope scope;
    return TOclMetric::GetValue();
  }

  void
  GetValueAndDerivative(MeasureType & value, typename TOclMetric::DerivativeType & derivative) const override
  {
    const InputKeepingScope scope;
    TOclMetric::GetValueAndDerivative(value, derivative);
  }

protected:
  MetricOverride() = default;
  ~MetricOverride() override = default;

  bool
  PrefersHost() const override
  {
    // A metric cannot know how often it will be evaluated. An optimizer's level seldom needs fewer times than this.
    constexpr std::uint64_t usualEvaluations = 100;
    const bool              lacksPoints = this->GetUseSampledPointSet() && !this->GetVirtualSampledPointSet();
    return PrefersHostFor({ WorkKind::Iteration,
                            lacksPoints ? 0 : this->GetNumberOfDomainPoints() * usualEvaluations,
                            BytesOf(this->GetFixedImage()) + BytesOf(this->GetMovingImage()) });
  }
};

/** \ingroup OclImaging */
template <typename TOclSyN>
class SyNOverride final : public TOclSyN
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(SyNOverride);

  using Self = SyNOverride;
  using Pointer = SmartPointer<Self>;
  using Stock = typename TOclSyN::Superclass;

  itkFactorylessNewMacro(Self);

  static void
  AddTo(OclObjectFactory & factory)
  {
    factory.Add(typeid(Stock), typeid(TOclSyN), [] { return LightObject::Pointer(Self::New()); });
  }

protected:
  SyNOverride() = default;
  ~SyNOverride() override = default;

  void
  StartOptimization() override
  {
    const InputKeepingScope scope;
    TOclSyN::StartOptimization();
  }

  bool
  PrefersHost() override
  {
    // An iteration evaluates the metric from both sides, and then smooths and inverts four fields.
    constexpr std::uint64_t stepsPerIteration = 10;
    const std::uint64_t     voxels = this->GetCurrentLevelVirtualDomainImage()->GetBufferedRegion().GetNumberOfPixels();
    return PrefersHostFor({ WorkKind::Iteration,
                            voxels * stepsPerIteration * this->m_NumberOfIterationsPerLevel[this->m_CurrentLevel],
                            BytesOf(this->m_FixedSmoothImages.front().GetPointer()) +
                              BytesOf(this->m_MovingSmoothImages.front().GetPointer()) +
                              8 * BytesOf(this->m_FixedToMiddleTransform->GetDisplacementField()) });
  }
};
} // namespace itk::ocl

#endif
