// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclN4BiasFieldCorrectionImageFilter_hxx
#define itkOclN4BiasFieldCorrectionImageFilter_hxx

#include "itkOclN4BiasFieldCorrectionImageFilter.h"

#include "itkBSplineControlPointImageFilter.h"

namespace itk
{
template <typename TInputImage, typename TMaskImage, typename TOutputImage>
void
OclN4BiasFieldCorrectionImageFilter<TInputImage, TMaskImage, TOutputImage>::DeviceGenerateData(
  ocl::Execution & execution)
{
  this->RequireConsistentSettings(execution);
  // The last step is the correction.
  ocl::Job::Steps      steps(execution, std::size_t{ this->GetMaximumNumberOfIterations().sum() } + 1);
  const LatticePointer lattice = this->EstimateField(execution, steps);

  const ocl::Layout output = ocl::WholeLayoutOf(*this->GetOutput());
  const ocl::Passes passes = ocl::RemoveBiasField(execution,
                                                  ocl::LayoutOf(*lattice),
                                                  this->GetSplineOrder(),
                                                  output.region,
                                                  execution.SourceOf(this->GetInput()),
                                                  output);

  // The few control points travel as parameters, so that the counters show only images.
  ocl::Source       points = execution.SourceOf(lattice.GetPointer());
  const ocl::Layout layout = points.buffered;
  points.findOnDevice = [&]() -> ocl::Volume {
    return { layout, execution.SendParameters(lattice->GetBufferPointer(), layout.type, layout.ScalarCount()).buffer };
  };
  ocl::RunPasses(execution, points, { { passes, execution.SinkOf(this->GetOutput()) } });
}

template <typename TInputImage, typename TMaskImage, typename TOutputImage>
void
OclN4BiasFieldCorrectionImageFilter<TInputImage, TMaskImage, TOutputImage>::RequireConsistentSettings(
  const ocl::Job & job) const
{
  const auto size = this->GetInput()->GetBufferedRegion().GetSize();
  const auto hasOtherSize = [&size](const ImageBase<TInputImage::ImageDimension> * image) {
    return image && image->GetBufferedRegion().GetSize() != size;
  };
  if (hasOtherSize(this->GetMaskImage()) || hasOtherSize(this->GetConfidenceImage()))
  {
    job.Fail("the mask or the confidence image differs in size from the input. Resample it to the input's grid.");
  }

  const auto         levelsOfAxes = this->GetNumberOfFittingLevels();
  const unsigned int levels = std::max(*std::max_element(levelsOfAxes.begin(), levelsOfAxes.end()), 1U);
  const auto         iterations = this->GetMaximumNumberOfIterations();
  if (iterations.size() != levels)
  {
    job.Fail("there are " + std::to_string(levels) + " fitting levels, and iterations for " +
             std::to_string(iterations.size()) + ". Give SetMaximumNumberOfIterations() one number for each level.");
  }
  if (iterations[0] == 0 || !(this->GetConvergenceThreshold() < NumericTraits<RealType>::max()))
  {
    job.Fail("the first level would not run. Give it at least one iteration, and a finite convergence threshold.");
  }
  const auto points = this->GetNumberOfControlPoints();
  if (*std::min_element(points.begin(), points.end()) <= this->GetSplineOrder())
  {
    job.Fail("an axis has too few control points. Give each more than the spline order.");
  }
  if (*std::min_element(size.begin(), size.end()) < 2)
  {
    job.Fail("the input has an axis of one pixel. Shrink it less, or use an image of fewer dimensions.");
  }
}

template <typename TInputImage, typename TMaskImage, typename TOutputImage>
ocl::BiasFieldInputs
OclN4BiasFieldCorrectionImageFilter<TInputImage, TMaskImage, TOutputImage>::ReadInputs(ocl::Execution & execution) const
{
  ocl::BiasFieldInputs inputs;
  inputs.image = execution.Read(this->GetInput());
  if (const TMaskImage * const mask = this->GetMaskImage())
  {
    inputs.mask = execution.Read(mask);
    inputs.maskValueIncludes = this->GetUseMaskLabel();
    inputs.maskValue =
      ocl::BytesOfPixel(inputs.maskValueIncludes ? this->GetMaskLabel() : typename TMaskImage::PixelType{});
  }
  if (const auto * const confidence = this->GetConfidenceImage())
  {
    inputs.confidence = execution.Read(confidence);
  }
  return inputs;
}

template <typename TInputImage, typename TMaskImage, typename TOutputImage>
auto
OclN4BiasFieldCorrectionImageFilter<TInputImage, TMaskImage, TOutputImage>::EstimateField(ocl::Execution &  execution,
                                                                                          ocl::Job::Steps & steps)
  -> LatticePointer
{
  ocl::BiasFieldEstimator estimator(
    execution,
    this->ReadInputs(execution),
    { this->GetNumberOfHistogramBins(), this->GetBiasFieldFullWidthAtHalfMaximum(), this->GetWienerFilterNoise() });

  State & state = m_State.emplace(State{ this->MakeFirstLattice() });

  // Each has a buffer of its own, because an observer may keep it.
  LatticePointer fitted;
  const auto     receiveLattice = [&] {
    fitted = BiasFieldControlPointLatticeType::New();
    fitted->CopyInformation(state.lattice);
    fitted->SetRegions(state.lattice->GetBufferedRegion());
    fitted->Allocate();
    estimator.ReceiveControlPoints(fitted->GetBufferPointer());
    state.lattice = fitted;
  };

  // An observer may change the threshold and the numbers of iterations.
  for (const unsigned int levels = this->GetMaximumNumberOfIterations().size(); state.level < levels; ++state.level)
  {
    estimator.StartLevel(ocl::LayoutOf(*state.lattice), state.lattice->GetBufferPointer(), this->GetSplineOrder());
    state.elapsedIterations = 0;
    state.convergence = NumericTraits<RealType>::max();
    while (state.elapsedIterations++ < this->GetMaximumNumberOfIterations()[state.level] &&
           state.convergence > this->GetConvergenceThreshold())
    {
      state.convergence = estimator.Iterate(this->GetConvergenceThreshold());
      if (this->HasObserver(IterationEvent()))
      {
        receiveLattice();
        this->InvokeEvent(IterationEvent());
      }
      steps.Next();
    }
    if (state.elapsedIterations > 1)
    {
      receiveLattice();
    }

    typename Superclass::ArrayType factors;
    for (unsigned int axis = 0; axis < TInputImage::ImageDimension; ++axis)
    {
      factors[axis] = state.level + 1 < levels && state.level <= this->GetNumberOfFittingLevels()[axis] + 1 ? 2 : 1;
    }
    state.lattice = this->RefineLattice(state.lattice, factors);
  }
  return fitted;
}

template <typename TInputImage, typename TMaskImage, typename TOutputImage>
auto
OclN4BiasFieldCorrectionImageFilter<TInputImage, TMaskImage, TOutputImage>::MakeFirstLattice() const -> LatticePointer
{
  const TInputImage * const                           input = this->GetInput();
  const auto                                          points = this->GetNumberOfControlPoints();
  typename BiasFieldControlPointLatticeType::SizeType size;
  std::copy(points.begin(), points.end(), size.begin());
  const auto zeros = BiasFieldControlPointLatticeType::New();
  zeros->SetRegions(size);
  zeros->Allocate();
  zeros->FillBuffer(typename Superclass::ScalarType(0.0F));

  // In ITK, only the first level's lattice is placed relative to the input's first pixel.
  const LatticePointer lattice = this->RefineLattice(zeros, Superclass::ArrayType::Filled(1));
  auto                 origin = lattice->GetOrigin();
  for (unsigned int axis = 0; axis < TInputImage::ImageDimension; ++axis)
  {
    origin[axis] +=
      input->GetOrigin()[axis] + input->GetSpacing()[axis] * input->GetLargestPossibleRegion().GetIndex(axis);
  }
  lattice->SetOrigin(origin);
  return lattice;
}

template <typename TInputImage, typename TMaskImage, typename TOutputImage>
auto
OclN4BiasFieldCorrectionImageFilter<TInputImage, TMaskImage, TOutputImage>::RefineLattice(
  const BiasFieldControlPointLatticeType * lattice,
  const typename Superclass::ArrayType &   factors) const -> LatticePointer
{
  const auto spline =
    BSplineControlPointImageFilter<BiasFieldControlPointLatticeType, typename Superclass::ScalarImageType>::New();
  spline->SetInput(lattice);
  spline->SetSplineOrder(this->GetSplineOrder());
  spline->SetSize(this->GetInput()->GetLargestPossibleRegion().GetSize());
  spline->SetSpacing(this->GetInput()->GetSpacing());
  spline->SetDirection(this->GetInput()->GetDirection());
  return spline->RefineControlPointLattice(factors);
}

template <typename TInputImage, typename TMaskImage, typename TOutputImage>
void
OclN4BiasFieldCorrectionImageFilter<TInputImage, TMaskImage, TOutputImage>::PrintSelf(std::ostream & os,
                                                                                      Indent         indent) const
{
  Superclass::PrintSelf(os, indent);
  if (m_State)
  {
    const Indent inner = indent.GetNextIndent();
    os << indent << "On the device:" << std::endl;
    os << inner << "CurrentConvergenceMeasurement: " << m_State->convergence << std::endl;
    os << inner << "CurrentLevel: " << m_State->level << std::endl;
    os << inner << "ElapsedIterations: " << m_State->elapsedIterations << std::endl;
    os << inner << "LogBiasFieldControlPointLattice: " << m_State->lattice->GetBufferedRegion().GetSize() << std::endl;
  }
}
} // namespace itk

#endif
