// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclGradientAnisotropicDiffusionImageFilter_h
#define itkOclGradientAnisotropicDiffusionImageFilter_h

#include "detail/itkOclIntermediate.h"
#include "detail/itkOclNeighborhoodOps.h"
#include "detail/itkOclStatisticsOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkGradientAnisotropicDiffusionImageFilter.h"

namespace itk
{
/** \class OclGradientAnisotropicDiffusionImageFilter
 * \brief GradientAnisotropicDiffusionImageFilter on an OpenCL device.
 *
 * An observer of IterationEvent finds the current image in the output, but its changes to that are not taken up.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclGradientAnisotropicDiffusionImageFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 GradientAnisotropicDiffusionImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclGradientAnisotropicDiffusionImageFilter);

  using Self = OclGradientAnisotropicDiffusionImageFilter;
  using Superclass = OclImageToImageFilter<TInputImage,
                                           TOutputImage,
                                           GradientAnisotropicDiffusionImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclGradientAnisotropicDiffusionImageFilter, OclImageToImageFilter);

protected:
  OclGradientAnisotropicDiffusionImageFilter() = default;
  ~OclGradientAnisotropicDiffusionImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    this->RequireDeviceForm(execution);
    this->m_ElapsedIterations = 0;
    this->WarnOfUnstableStep();

    const ocl::Coordinates spacing = ocl::SpacingOf(*this->GetOutput(), this->GetUseImageSpacing());
    const ocl::Layout      layout =
      ocl::LayoutOf(*this->GetOutput()).With(ocl::ToRegion(this->GetOutput()->GetRequestedRegion()));
    const ocl::Passes copy{ ocl::GatherPass(layout) };

    ocl::Job::Steps steps(execution, this->GetNumberOfIterations() + 2);
    ocl::Source     image = ocl::MakeIntermediate(execution, execution.SourceOf(this->GetInput()), copy);
    const auto      writeOutput = [&] {
      ocl::RunPasses(execution, image, { { copy, execution.SinkOf(this->GetOutput()) } });
    };
    double meanSquaredGradient = 0;
    for (steps.Next(); !this->IsFinished(); steps.Next())
    {
      if (this->m_GradientMagnitudeIsFixed)
      {
        meanSquaredGradient = Math::sqr(this->GetFixedAverageGradientMagnitude());
      }
      else if (this->m_ElapsedIterations % std::max(this->GetConductanceScalingUpdateInterval(), 1U) == 0)
      {
        meanSquaredGradient =
          ocl::ComputeStatistics(execution, image, { ocl::GradientMagnitude(layout, spacing, true) }).GetMean();
      }
      const double squaredEdgeScale = 2 * meanSquaredGradient * Math::sqr(this->GetConductanceParameter());
      image = ocl::MakeIntermediate(
        execution, image, { ocl::Diffuse(layout, spacing, squaredEdgeScale, this->GetTimeStep()) });

      ++this->m_ElapsedIterations;
      if (this->HasObserver(IterationEvent()))
      {
        writeOutput();
        this->InvokeEvent(IterationEvent());
      }
    }
    writeOutput();
  }

  double
  GetCostFactor() const override
  {
    return this->GetNumberOfIterations();
  }

private:
  void
  RequireDeviceForm(const ocl::Job & job) const
  {
    const auto & function = *this->GetDifferenceFunction();
    if (typeid(function) != typeid(GradientNDAnisotropicDiffusionFunction<typename Superclass::UpdateBufferType>) ||
        this->GetManualReinitialization())
    {
      job.Refuse(
        "another difference function, or ManualReinitialization, has no device form. Leave both as they were.");
    }
    if (!std::is_floating_point_v<typename TOutputImage::PixelType>)
    {
      job.Refuse("diffusion in integers has no device form. Use an output of float.");
    }
  }

  /** The stock check comes with a pass over the output, unless the gradient's magnitude is fixed. */
  void
  WarnOfUnstableStep()
  {
    const bool wasFixed = std::exchange(this->m_GradientMagnitudeIsFixed, true);
    this->InitializeIteration();
    this->m_GradientMagnitudeIsFixed = wasFixed;
  }

  /** Halt(), without its reports of progress. */
  bool
  IsFinished() const
  {
    const IdentifierType elapsed = this->GetElapsedIterations();
    return elapsed >= this->GetNumberOfIterations() ||
           (elapsed > 0 && this->GetMaximumRMSError() > this->GetRMSChange());
  }
};
} // namespace itk

#endif
