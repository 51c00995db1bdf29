// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclGradientRecursiveGaussianImageFilter_h
#define itkOclGradientRecursiveGaussianImageFilter_h

#include "detail/itkOclGaussianGradientOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkGradientRecursiveGaussianImageFilter.h"

namespace itk
{
/** \class OclGradientRecursiveGaussianImageFilter
 * \brief GradientRecursiveGaussianImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <
  typename TInputImage,
  typename TOutputImage = Image<
    CovariantVector<typename NumericTraits<typename TInputImage::PixelType>::RealType, TInputImage::ImageDimension>,
    TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT OclGradientRecursiveGaussianImageFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 GradientRecursiveGaussianImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclGradientRecursiveGaussianImageFilter);

  using Self = OclGradientRecursiveGaussianImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, GradientRecursiveGaussianImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclGradientRecursiveGaussianImageFilter, OclImageToImageFilter);

protected:
  OclGradientRecursiveGaussianImageFilter() = default;
  ~OclGradientRecursiveGaussianImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Source      input = execution.SourceOf(this->GetInput());
    const ocl::Coordinates spacing = ocl::SpacingOf(*this->GetInput());
    const unsigned int     dimension = input.buffered.dimension;
    if (ocl::LayoutOf(*this->GetOutput()).components != input.buffered.components * dimension)
    {
      execution.Refuse("the output's pixels do not suit " + input.buffered.Describe() +
                       ". Give them a component for each of its components and axes.");
    }

    std::vector<ocl::DerivativeFilters> derivatives;
    ocl::Affine                         toGradient = ocl::Affine::Identity();
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      ocl::RequireRecursiveLine(execution, ocl::WholeLayoutOf(*this->GetInput()), axis);
      derivatives.push_back(this->FiltersAlong(execution, axis, spacing));
      for (unsigned int row = 0; row < dimension; ++row)
      {
        double & factor = toGradient.matrix[row][axis];
        factor = (this->GetUseImageDirection() ? this->GetInput()->GetDirection()(row, axis) : factor) / spacing[axis];
      }
    }
    ocl::ComputeGaussianGradient(execution, input, derivatives, toGradient.matrix, execution.SinkOf(this->GetOutput()));
  }

private:
  /** As in ITK, the derivative takes the last sigma whatever its axis, and the other axes take the rest in turn. */
  ocl::DerivativeFilters
  FiltersAlong(const ocl::Job & job, unsigned int axis, const ocl::Coordinates & spacing) const
  {
    const auto             sigmas = this->GetSigmaArray();
    const double           last = sigmas[TInputImage::ImageDimension - 1];
    ocl::DerivativeFilters filters{
      { axis, ocl::SigmaInPixels(job, axis, last, spacing[axis]), 1, this->GetNormalizeAcrossScale() ? last : 1 }
    };
    for (unsigned int other = 0; other < ocl::DeviceAxes(TInputImage::ImageDimension); ++other)
    {
      if (other != axis)
      {
        filters.push_back({ other, ocl::SigmaInPixels(job, other, sigmas[filters.size() - 1], spacing[other]) });
      }
    }
    return filters;
  }
};
} // namespace itk

#endif
