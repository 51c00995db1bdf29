// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclGenericMultiResolutionPyramidImageFilter_hxx
#define itkOclGenericMultiResolutionPyramidImageFilter_hxx

#include "itkOclGenericMultiResolutionPyramidImageFilter.h"

#include "itkCastImageFilter.h"
#include "itkProgressReporter.h"
#include "itkRecursiveGaussianImageFilter.h"
#include "itkResampleImageFilter.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>
void
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::SetNumberOfLevels(unsigned int count)
{
  if (std::max(count, 1U) != this->GetNumberOfLevels())
  {
    Superclass::SetNumberOfLevels(count);
    m_SmoothingSchedule = SmoothingScheduleType();
    m_CurrentLevel = std::min(m_CurrentLevel, this->GetNumberOfLevels() - 1);
  }
}

template <typename TInputImage, typename TOutputImage>
void
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::RequireShape(const char * name,
                                                                                     unsigned int rows,
                                                                                     unsigned int columns) const
{
  if (rows != this->GetNumberOfLevels() || columns != ImageDimension)
  {
    itkExceptionMacro("The " << name << " schedule is " << rows << " by " << columns << ", but there are "
                             << this->GetNumberOfLevels() << " levels and " << ImageDimension
                             << " axes. Call SetNumberOfLevels() first.");
  }
}

template <typename TInputImage, typename TOutputImage>
void
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::SetRescaleSchedule(
  const RescaleScheduleType & schedule)
{
  this->RequireShape("rescale", schedule.rows(), schedule.cols());
  this->SetSchedule(schedule);
}

template <typename TInputImage, typename TOutputImage>
void
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::SetSmoothingSchedule(
  const SmoothingScheduleType & schedule)
{
  this->RequireShape("smoothing", schedule.rows(), schedule.cols());
  for (const double sigma : schedule)
  {
    if (!(sigma >= 0) || !std::isfinite(sigma))
    {
      itkExceptionMacro("The smoothing schedule holds " << sigma << ". Use finite sigmas of 0 or more.");
    }
  }
  if (schedule != m_SmoothingSchedule)
  {
    m_SmoothingSchedule = schedule;
    this->Modified();
  }
}

template <typename TInputImage, typename TOutputImage>
auto
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::GetSmoothingSchedule() const
  -> SmoothingScheduleType
{
  if (!m_SmoothingSchedule.empty())
  {
    return m_SmoothingSchedule;
  }
  SmoothingScheduleType schedule(this->GetNumberOfLevels(), ImageDimension);
  for (unsigned int level = 0; level < schedule.rows(); ++level)
  {
    for (unsigned int axis = 0; axis < ImageDimension; ++axis)
    {
      const unsigned int factor = this->GetSchedule()(level, axis);
      const double       spacing = this->GetInput() ? std::abs(this->GetInput()->GetSpacing()[axis]) : 1.0;
      schedule(level, axis) = ocl::PyramidSigma(factor, level + 1 < schedule.rows()) * spacing;
    }
  }
  return schedule;
}

template <typename TInputImage, typename TOutputImage>
void
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::SetSmoothingScheduleToZero()
{
  SmoothingScheduleType zeros(this->GetNumberOfLevels(), ImageDimension);
  zeros.Fill(0);
  this->SetSmoothingSchedule(zeros);
}

template <typename TInputImage, typename TOutputImage>
void
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::SetCurrentLevel(unsigned int level)
{
  if (level >= this->GetNumberOfLevels())
  {
    itkExceptionMacro("There is no level " << level << ". Choose one from 0 to " << this->GetNumberOfLevels() - 1
                                           << '.');
  }
  if (std::exchange(m_CurrentLevel, level) != level && m_ComputeOnlyForCurrentLevel)
  {
    this->Modified();
  }
}

template <typename TInputImage, typename TOutputImage>
void
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::Update()
{
  // A freed level always counts as out of date.
  this->GetOutput(m_ComputeOnlyForCurrentLevel ? m_CurrentLevel : 0)->Update();
}

template <typename TInputImage, typename TOutputImage>
std::vector<unsigned int>
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::SelectLevels()
{
  std::vector<unsigned int> levels;
  for (unsigned int level = 0; level < this->GetNumberOfLevels(); ++level)
  {
    if (m_ComputeOnlyForCurrentLevel && level != m_CurrentLevel)
    {
      this->GetOutput(level)->Initialize();
    }
    else
    {
      levels.push_back(level);
    }
  }
  return levels;
}

template <typename TInputImage, typename TOutputImage>
auto
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::GetEffectiveSigmas(unsigned int level) const
  -> FixedArray<double, ImageDimension>
{
  FixedArray<double, ImageDimension> sigmas(this->GetSmoothingSchedule()[level]);
  for (unsigned int axis = 0; axis < ImageDimension; ++axis)
  {
    if (this->GetInput()->GetLargestPossibleRegion().GetSize(axis) < ocl::ShortestRecursiveLine)
    {
      sigmas[axis] = 0;
    }
  }
  return sigmas;
}

template <typename TInputImage, typename TOutputImage>
void
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::DeviceGenerateData(ocl::Execution & execution)
{
  const TInputImage &       input = *this->GetInput();
  const ocl::Layout         source = ocl::WholeLayoutOf(input);
  std::vector<ocl::Product> levels;
  for (const unsigned int level : this->SelectLevels())
  {
    const auto  physical = this->GetEffectiveSigmas(level);
    ocl::Sigmas sigmas{};
    for (unsigned int axis = 0; axis < ocl::DeviceAxes(ImageDimension); ++axis)
    {
      sigmas[axis] =
        physical[axis] == 0 ? 0 : ocl::SigmaInPixels(execution, axis, physical[axis], input.GetSpacing()[axis]);
    }
    const ocl::Reduction reduction = this->PrepareLevel(input, level, this->GetFactors(level));
    TOutputImage * const output = this->GetOutput(level);
    levels.push_back(
      { ocl::MakeRecursiveLevel(source, ocl::WholeLayoutOf(*output), sigmas, m_MaximumLocalBufferSize, reduction),
        execution.SinkOf(output) });
  }
  ocl::RunPasses(execution, execution.SourceOf(&input), levels);
}

template <typename TInputImage, typename TOutputImage>
typename TOutputImage::Pointer
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::SmoothOnHost(unsigned int level) const
{
  const auto run = [](auto filter, const auto & image) {
    filter->SetInput(image);
    filter->Update();
    return SmartPointer(filter->GetOutput());
  };
  const auto input = TInputImage::New();
  input->Graft(this->GetInput());

  const auto sigmas = this->GetEffectiveSigmas(level);
  if (sigmas == sigmas.Filled(0))
  {
    return run(CastImageFilter<TInputImage, TOutputImage>::New(), input);
  }

  using RealImageType = Image<typename NumericTraits<typename TInputImage::PixelType>::FloatType, ImageDimension>;
  auto smoothed = run(CastImageFilter<TInputImage, RealImageType>::New(), input);
  for (unsigned int step = 0; step < ImageDimension; ++step)
  {
    // In the order of SmoothingRecursiveGaussianImageFilter, which cannot skip an axis.
    const unsigned int axis = (step + ImageDimension - 1) % ImageDimension;
    if (sigmas[axis] > 0)
    {
      const auto gaussian = RecursiveGaussianImageFilter<RealImageType>::New();
      gaussian->SetDirection(axis);
      gaussian->SetSigma(sigmas[axis]);
      gaussian->InPlaceOn();
      smoothed = run(gaussian, smoothed);
    }
  }
  return run(CastImageFilter<RealImageType, TOutputImage>::New(), smoothed);
}

template <typename TInputImage, typename TOutputImage>
void
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::HostGenerateData()
{
  const std::vector<unsigned int> levels = this->SelectLevels();
  ProgressReporter                progress(this, 0, levels.size());
  for (const unsigned int level : levels)
  {
    typename ImageToImageFilter<TOutputImage, TOutputImage>::Pointer reducer;
    if (const auto factors = this->GetFactors(level); this->GetUseShrinkImageFilter() || factors == factors.Filled(1))
    {
      const auto shrinker = ShrinkImageFilter<TOutputImage, TOutputImage>::New();
      shrinker->SetShrinkFactors(factors);
      reducer = shrinker;
    }
    else
    {
      const auto resampler = ResampleImageFilter<TOutputImage, TOutputImage>::New();
      resampler->SetOutputParametersFromImage(this->GetOutput(level));
      reducer = resampler;
    }
    reducer->SetInput(this->SmoothOnHost(level));
    reducer->Update();
    this->GraftNthOutput(level, reducer->GetOutput());
    progress.CompletedPixel();
  }
}

template <typename TInputImage, typename TOutputImage>
void
OclGenericMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os,
                                                                                  Indent         indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "SmoothingSchedule: " << std::endl << this->GetSmoothingSchedule();
  os << indent << "ComputeOnlyForCurrentLevel: " << m_ComputeOnlyForCurrentLevel << std::endl;
  os << indent << "CurrentLevel: " << m_CurrentLevel << std::endl;
  os << indent << "MaximumLocalBufferSize: " << m_MaximumLocalBufferSize << std::endl;
}
} // namespace itk

#endif
