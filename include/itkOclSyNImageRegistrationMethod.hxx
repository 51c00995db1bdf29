// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclSyNImageRegistrationMethod_hxx
#define itkOclSyNImageRegistrationMethod_hxx

#include "itkOclSyNImageRegistrationMethod.h"

#include "itkWindowConvergenceMonitoringFunction.h"

namespace itk
{
namespace ocl::v4
{
/** Empty unless the metric is exactly the stock class or its Ocl form, because another subclass may compute anything.
 */
template <typename TStock>
std::optional<MetricSettings>
SettingsIfIs(const Job & job, const Object & metric)
{
  if (typeid(metric) != typeid(TStock) && !dynamic_cast<const OclImageToImageMetricv4<TStock> *>(&metric))
  {
    return std::nullopt;
  }
  return SettingsOf(job, dynamic_cast<const TStock &>(metric));
}

template <template <typename...> class... TKinds, typename... TArguments>
std::optional<MetricSettings>
SettingsIfOneOf(const Job & job, const ImageToImageMetricv4<TArguments...> & metric)
{
  std::optional<MetricSettings> settings;
  static_cast<void>(((settings = SettingsIfIs<TKinds<TArguments...>>(job, metric)) || ...));
  return settings;
}
} // namespace ocl::v4

template <typename TFixedImage,
          typename TMovingImage,
          typename TOutputTransform,
          typename TVirtualImage,
          typename TPointSet>
void
OclSyNImageRegistrationMethod<TFixedImage, TMovingImage, TOutputTransform, TVirtualImage, TPointSet>::
  StartOptimization()
{
  if (this->m_NumberOfIterationsPerLevel[this->m_CurrentLevel] == 0 || !this->GetCurrentLevelVirtualDomainImage())
  {
    Superclass::StartOptimization();
    return;
  }
  m_DownloadedIteration = 0;
  std::exception_ptr observerError;
  const auto         onDevice = [&](ocl::Execution & execution) { observerError = this->OptimizeOnDevice(execution); };
  const auto         onHost = [this] {
    // The device may have failed after some iterations. Those since the last download are then lost.
    this->m_CurrentIteration = m_DownloadedIteration;
    this->m_IsConverged = false;
    Superclass::StartOptimization();
  };
  m_Site = this->PrefersHost() ? ocl::DispatchToHost(*this, onHost) : ocl::Dispatch(*this, onDevice, onHost);
  if (observerError)
  {
    std::rethrow_exception(observerError);
  }
}

template <typename TFixedImage,
          typename TMovingImage,
          typename TOutputTransform,
          typename TVirtualImage,
          typename TPointSet>
std::exception_ptr
OclSyNImageRegistrationMethod<TFixedImage, TMovingImage, TOutputTransform, TVirtualImage, TPointSet>::OptimizeOnDevice(
  ocl::Job & job)
{
  const auto level = ocl::v4::SyN::Create(job, this->DescribeLevel(job));
  const auto convergence = Function::WindowConvergenceMonitoringFunction<RealType>::New();
  convergence->SetWindowSize(this->m_ConvergenceWindowSize);
  if (this->m_DownsampleImagesForMetricDerivatives)
  {
    this->GiveMetricIdentityFields();
  }
  std::exception_ptr observerError;
  while (!observerError && this->m_CurrentIteration++ < this->m_NumberOfIterationsPerLevel[this->m_CurrentLevel] &&
         !this->m_IsConverged)
  {
    // An observer that asked for the transforms may also have changed them.
    if (!std::exchange(m_NewerFields, nullptr))
    {
      this->UploadFields(job, *level);
    }
    const ocl::v4::MetricValue found = level->Iterate(this->DescribeStep());
    if (found.validCount == 0)
    {
      itkWarningMacro("No valid points were found. Check that the images and their masks overlap.");
    }

    this->m_CurrentMetricValue = static_cast<RealType>(found.value);
    convergence->AddEnergyValue(this->m_CurrentMetricValue);
    this->m_CurrentConvergenceValue = convergence->GetConvergenceValue();
    this->m_IsConverged = this->m_CurrentConvergenceValue < this->m_ConvergenceThreshold;
    m_NewerFields = level.get();
    try
    {
      this->InvokeEvent(IterationEvent());
    }
    catch (...)
    {
      observerError = std::current_exception();
    }
    if (m_DownloadError)
    {
      std::rethrow_exception(std::exchange(m_DownloadError, nullptr));
    }
  }
  this->DownloadFields();
  return observerError;
}

template <typename TFixedImage,
          typename TMovingImage,
          typename TOutputTransform,
          typename TVirtualImage,
          typename TPointSet>
ocl::v4::SyNLevel
OclSyNImageRegistrationMethod<TFixedImage, TMovingImage, TOutputTransform, TVirtualImage, TPointSet>::DescribeLevel(
  const ocl::Job & job)
{
  if constexpr (ocl::v4::HasDeviceImages<ImageMetricType>)
  {
    auto * const      several = dynamic_cast<typename Superclass::MultiMetricType *>(this->m_Metric.GetPointer());
    ocl::v4::SyNLevel level{ ocl::v4::DescribeSpace<RealType>(*this->GetCurrentLevelVirtualDomainImage()),
                             {},
                             several != nullptr,
                             this->m_DownsampleImagesForMetricDerivatives };
    const auto        weights = several ? several->GetMetricWeights() : Array<RealType>();
    if (!weights.empty() &&
        (weights.size() != this->m_NumberOfMetrics || !(weights.sum() > NumericTraits<RealType>::epsilon())))
    {
      job.Refuse("the metrics' weights do not fit. Give one for each metric, and make their sum positive.");
    }
    for (SizeValueType number = 0; number < this->m_NumberOfMetrics; ++number)
    {
      const Object & metric =
        several ? static_cast<const Object &>(*several->GetMetricQueue()[number]) : *this->m_Metric;
      level.metrics.push_back(
        { this->DescribeMetric(job, metric, number), weights.empty() ? 1 : weights[number] / weights.sum() });
    }
    const auto * const fixedInitial = this->GetFixedInitialTransform();
    level.initialTransforms = { fixedInitial ? ocl::DescribeParts(*fixedInitial) : ocl::v4::IdentityTree(),
                                ocl::DescribeParts(*this->m_CompositeTransform) };
    return level;
  }
  else
  {
    ocl::v4::RefuseImages(job);
  }
}

template <typename TFixedImage,
          typename TMovingImage,
          typename TOutputTransform,
          typename TVirtualImage,
          typename TPointSet>
ocl::v4::MetricInputs
OclSyNImageRegistrationMethod<TFixedImage, TMovingImage, TOutputTransform, TVirtualImage, TPointSet>::DescribeMetric(
  const ocl::Job & job,
  const Object &   metric,
  SizeValueType    number) const
{
  const auto * const imageMetric = dynamic_cast<const ImageMetricType *>(&metric);
  const auto         settings = imageMetric ? ocl::v4::SettingsIfOneOf<ANTSNeighborhoodCorrelationImageToImageMetricv4,
                                                               MeanSquaresImageToImageMetricv4,
                                                               MattesMutualInformationImageToImageMetricv4,
                                                               DemonsImageToImageMetricv4>(job, *imageMetric)
                                            : std::nullopt;
  if (!settings)
  {
    job.Refuse(std::string("this ") + metric.GetNameOfClass() +
               " has no device form in SyN. Use ITK's own neighbourhood correlation, mean squares, Mattes or Demons.");
  }
  const bool            placesMasks = !this->m_DownsampleImagesForMetricDerivatives;
  ocl::v4::MetricInputs inputs{
    *settings,
    ocl::v4::DescribeMaskedImage<RealType>(
      job, *this->m_FixedSmoothImages[number], this->m_FixedImageMasks[number].GetPointer(), placesMasks),
    ocl::v4::DescribeMaskedImage<RealType>(
      job, *this->m_MovingSmoothImages[number], this->m_MovingImageMasks[number].GetPointer(), placesMasks)
  };
  if (imageMetric->GetUseSampledPointSet())
  {
    if (!imageMetric->GetUseVirtualSampledPointSet())
    {
      job.Refuse("points in the fixed image have no device form in SyN. Use SetMetricSamplingStrategy() instead.");
    }
    inputs.points = ocl::v4::DescribePoints(job, imageMetric->GetVirtualSampledPointSet());
  }
  return inputs;
}

template <typename TFixedImage,
          typename TMovingImage,
          typename TOutputTransform,
          typename TVirtualImage,
          typename TPointSet>
ocl::v4::SyNStep
OclSyNImageRegistrationMethod<TFixedImage, TMovingImage, TOutputTransform, TVirtualImage, TPointSet>::DescribeStep()
  const
{
  ocl::v4::SyNStep step{ this->m_LearningRate,
                         this->GetGaussianSmoothingVarianceForTheUpdateField(),
                         this->GetGaussianSmoothingVarianceForTheTotalField(),
                         this->m_AverageMidPointGradients };
  if (!this->m_OptimizerWeightsAreIdentity && this->m_OptimizerWeights.Size() == TFixedImage::ImageDimension)
  {
    std::copy_n(
      this->m_OptimizerWeights.begin(), ocl::DeviceAxes(TFixedImage::ImageDimension), step.axisWeights.begin());
  }
  return step;
}

template <typename TFixedImage,
          typename TMovingImage,
          typename TOutputTransform,
          typename TVirtualImage,
          typename TPointSet>
void
OclSyNImageRegistrationMethod<TFixedImage, TMovingImage, TOutputTransform, TVirtualImage, TPointSet>::UploadFields(
  const ocl::Job & job,
  ocl::v4::SyN &   level) const
{
  using Linear = VectorLinearInterpolateImageFunction<DisplacementFieldType, RealType>;
  std::size_t side = 0;
  for (const TOutputTransform * const transform : { this->m_FixedToMiddleTransform, this->m_MovingToMiddleTransform })
  {
    const DisplacementFieldType * const toMiddle = transform->GetDisplacementField();
    const DisplacementFieldType * const fromMiddle = transform->GetInverseDisplacementField();
    if (!toMiddle || !fromMiddle || !dynamic_cast<const Linear *>(transform->GetInverseInterpolator()))
    {
      job.Refuse("a transform to the middle has no device form. Give it both fields, and linear interpolators.");
    }
    level.SetFields(side++,
                    ocl::DescribeForRegistration<DisplacementFieldType>(toMiddle),
                    ocl::DescribeForRegistration<DisplacementFieldType>(fromMiddle));
  }
}

template <typename TFixedImage,
          typename TMovingImage,
          typename TOutputTransform,
          typename TVirtualImage,
          typename TPointSet>
void
OclSyNImageRegistrationMethod<TFixedImage, TMovingImage, TOutputTransform, TVirtualImage, TPointSet>::DownloadFields()
{
  const ocl::v4::SyN * const level = std::exchange(m_NewerFields, nullptr);
  if (!level)
  {
    return;
  }
  // New images, because the old ones may be the user's. No transform changes until all four have arrived.
  const std::array transforms{ this->m_FixedToMiddleTransform, this->m_MovingToMiddleTransform };
  std::array<typename DisplacementFieldType::Pointer, 4> fields;
  for (std::size_t number = 0; number < fields.size(); ++number)
  {
    const DisplacementFieldType * const before = transforms[number / 2]->GetDisplacementField();
    const auto                          field = fields[number] = DisplacementFieldType::New();
    field->CopyInformation(before);
    field->SetRegions(before->GetBufferedRegion());
    field->Allocate();
    level->GetField(number / 2, number % 2 == 1, ocl::LayoutOf(*field), field->GetBufferPointer());
  }
  for (std::size_t side = 0; side < transforms.size(); ++side)
  {
    transforms[side]->SetDisplacementField(fields[2 * side]);
    transforms[side]->SetInverseDisplacementField(fields[2 * side + 1]);
  }
  m_DownloadedIteration = this->m_CurrentIteration;
}

template <typename TFixedImage,
          typename TMovingImage,
          typename TOutputTransform,
          typename TVirtualImage,
          typename TPointSet>
void
OclSyNImageRegistrationMethod<TFixedImage, TMovingImage, TOutputTransform, TVirtualImage, TPointSet>::
  GiveMetricIdentityFields()
{
  constexpr unsigned int dimension = TFixedImage::ImageDimension;
  const auto             field = DisplacementFieldType::New();
  field->SetRegions(DisplacementFieldType::SizeType::Filled(1));
  field->Allocate(true);
  const auto identity = DisplacementFieldTransform<RealType, dimension>::New();
  identity->SetDisplacementField(field);
  identity->SetInverseDisplacementField(field);
  auto & metric = dynamic_cast<ObjectToObjectMetric<dimension, dimension, TVirtualImage, RealType> &>(*this->m_Metric);
  metric.SetFixedTransform(identity);
  metric.SetMovingTransform(identity);
}

template <typename TFixedImage,
          typename TMovingImage,
          typename TOutputTransform,
          typename TVirtualImage,
          typename TPointSet>
void
OclSyNImageRegistrationMethod<TFixedImage, TMovingImage, TOutputTransform, TVirtualImage, TPointSet>::PrintSelf(
  std::ostream & os,
  Indent         indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "LastExecutionSite: " << m_Site << std::endl;
}
} // namespace itk

#endif
