// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclGradientMagnitudeImageFilter_h
#define itkOclGradientMagnitudeImageFilter_h

#include "detail/itkOclNeighborhoodOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkGradientMagnitudeImageFilter.h"

namespace itk
{
/** \class OclGradientMagnitudeImageFilter
 * \brief GradientMagnitudeImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclGradientMagnitudeImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, GradientMagnitudeImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclGradientMagnitudeImageFilter);

  using Self = OclGradientMagnitudeImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, GradientMagnitudeImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclGradientMagnitudeImageFilter, OclImageToImageFilter);

protected:
  OclGradientMagnitudeImageFilter() = default;
  ~OclGradientMagnitudeImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Coordinates spacing = ocl::SpacingOf(*this->GetInput(), this->GetUseImageSpacing());
    execution.Run(
      this->GetInput(), { ocl::GradientMagnitude(ocl::WholeLayoutOf(*this->GetOutput()), spacing) }, this->GetOutput());
  }
};
} // namespace itk

#endif
