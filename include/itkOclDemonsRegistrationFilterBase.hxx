// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDemonsRegistrationFilterBase_hxx
#define itkOclDemonsRegistrationFilterBase_hxx

#include "itkOclDemonsRegistrationFilterBase.h"

#include <tuple>

namespace itk
{
template <typename TParent>
void
OclDemonsRegistrationFilterBase<TParent>::GenerateData()
{
  if (this->GetIsInitialized())
  {
    // The run goes on from the last result, which the device would drop as stale.
    ocl::MoveToHost(this->GetOutput());
  }
  try
  {
    Superclass::GenerateData();
  }
  catch (const ObserverFailure & failure)
  {
    this->SetStateToUninitialized();
    std::rethrow_exception(failure.error);
  }
  catch (...)
  {
    if (this->GetOutput()->GetDataReleased())
    {
      this->SetStateToUninitialized();
    }
    throw;
  }
}

template <typename TParent>
void
OclDemonsRegistrationFilterBase<TParent>::HostGenerateData()
{
  if (this->GetIsInitialized())
  {
    // The stock loop may be taking over from the device, and then skips its own preparation.
    ocl::MoveToHost(this->GetOutput());
    this->AllocateUpdateBuffer();
  }
  m_Measures.reset();
  Superclass::HostGenerateData();
}

template <typename TParent>
void
OclDemonsRegistrationFilterBase<TParent>::DeviceGenerateData(ocl::Execution & execution)
{
  // Halt() reports the progress.
  execution.ObserveProgress({}, false);

  bool isInOutput = this->GetIsInitialized();
  try
  {
    this->Iterate(execution, isInOutput);
  }
  catch (...)
  {
    // The fall-back goes on from the output if it can, and otherwise starts again.
    this->SetIsInitialized(isInOutput);
    throw;
  }
  if (!execution.KeepsOnDevice(*this->GetOutput()))
  {
    ocl::MoveToHost(this->GetOutput());
  }
  this->SetIsInitialized(this->GetManualReinitialization());
  this->PostProcessOutput();
}

template <typename TParent>
void
OclDemonsRegistrationFilterBase<TParent>::Iterate(ocl::Execution & execution, bool & isInOutput)
{
  auto * const      output = this->GetOutput();
  const ocl::Layout layout = ocl::WholeLayoutOf(*output);
  ocl::Demons       demons(execution,
                     layout,
                     ocl::GridOf(*output),
                     this->GetFixedImage()->GetBufferedRegion().GetNumberOfPixels() +
                       this->GetMovingImage()->GetBufferedRegion().GetNumberOfPixels());
  const auto        moveToOutput = [&] {
    demons.MoveFieldTo(*output, [output] {
      output->Allocate();
      return output->GetBufferPointer();
    });
    output->Modified();
    isInOutput = true;
  };

  if (!isInOutput)
  {
    // Observers of other events find a buffer, as with the stock filter. Untouched, it takes no memory.
    output->SetBufferedRegion(output->GetLargestPossibleRegion());
    output->Allocate();
    if (const auto * const initial = this->GetInput())
    {
      demons.SetField(execution.SourceOf(initial));
    }
    this->Initialize();
    this->SetStateToInitialized();
    this->m_ElapsedIterations = 0;
  }
  else if (output->GetBufferedRegion() != output->GetLargestPossibleRegion())
  {
    execution.Fail("the output no longer holds the field to go on from. Call SetStateToUninitialized().");
  }

  // An observer may replace an image.
  std::tuple<const DataObject *, const DataObject *, ModifiedTimeType> imagesOnDevice{};
  while (!CallObservers([this] { return this->Halt(); }))
  {
    const ocl::DemonsSettings settings = this->DescribeSettings(execution);
    const auto * const        fixed = this->GetFixedImage();
    const auto * const        moving = this->GetMovingImage();
    if (!fixed || !moving)
    {
      execution.Fail("the fixed or the moving image is not set. Set both.");
    }
    if (const std::tuple images{ fixed, moving, std::max(fixed->GetMTime(), moving->GetMTime()) };
        images != imagesOnDevice)
    {
      demons.SetImages(DescribeImage(execution, fixed), DescribeImage(execution, moving));
      imagesOnDevice = images;
    }
    if (isInOutput)
    {
      isInOutput = demons.TakeFieldFrom(*output, execution.SourceOf(output));
    }

    if (const auto measures = demons.Iterate(settings))
    {
      m_Measures = measures;
    }
    isInOutput = false;
    this->SetRMSChange(m_Measures ? m_Measures->rmsChange : NumericTraits<double>::max());
    ++this->m_ElapsedIterations;

    if (this->HasObserver(IterationEvent()))
    {
      moveToOutput();
      CallObservers([this] { this->InvokeEvent(IterationEvent()); });
    }
    if (this->GetAbortGenerateData())
    {
      CallObservers([this] { this->InvokeEvent(IterationEvent()); });
      this->ResetPipeline();
      throw ProcessAborted(__FILE__, __LINE__);
    }
  }
  if (!isInOutput)
  {
    moveToOutput();
  }
}

template <typename TParent>
ocl::DemonsSettings
OclDemonsRegistrationFilterBase<TParent>::DescribeSettings(const ocl::Job & job) const
{
  // A subclass may compute anything, so only the exact types count.
  auto * const function = dynamic_cast<FunctionType *>(this->GetDifferenceFunction().GetPointer());
  if (!function || typeid(*function) != typeid(FunctionType))
  {
    job.Refuse("the difference function has no device form. Keep the one that the filter makes.");
  }
  const auto * const interpolator = function->GetMovingImageInterpolator();
  if (!interpolator || typeid(*interpolator) != typeid(typename FunctionType::DefaultInterpolatorType))
  {
    job.Refuse("the moving image's interpolator has no device form. Use LinearInterpolateImageFunction.");
  }

  ocl::DemonsSettings settings;
  settings.intensityDifferenceThreshold = function->GetIntensityDifferenceThreshold();
  if (this->GetSmoothDisplacementField())
  {
    settings.fieldSigmas = ocl::ToCoordinates(this->GetStandardDeviations());
  }
  if (this->GetSmoothUpdateField())
  {
    settings.updateSigmas = ocl::ToCoordinates(this->GetUpdateFieldStandardDeviations());
  }
  settings.maximumError = this->GetMaximumError();
  settings.maximumKernelWidth = this->GetMaximumKernelWidth();
  this->DescribeOwnSettings(settings);
  return settings;
}

template <typename TParent>
template <typename TImage>
ocl::DemonsImage
OclDemonsRegistrationFilterBase<TParent>::DescribeImage(ocl::Execution & execution, const TImage * image)
{
  return { execution.SourceOf(image), ocl::GridOf(*image), ocl::ToCoordinates(image->GetSpacing()) };
}
} // namespace itk

#endif
