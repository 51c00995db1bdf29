// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclBSplineControlPointImageFilter_h
#define itkOclBSplineControlPointImageFilter_h

#include "detail/itkOclControlPointOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkBSplineControlPointImageFilter.h"

namespace itk
{
/** \class OclBSplineControlPointImageFilter
 * \brief BSplineControlPointImageFilter on an OpenCL device.
 *
 * It evaluates a lattice of control points, such as that of OclN4BiasFieldCorrectionImageFilter, on a grid of any size.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT OclBSplineControlPointImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, BSplineControlPointImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclBSplineControlPointImageFilter);

  using Self = OclBSplineControlPointImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, BSplineControlPointImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclBSplineControlPointImageFilter, OclImageToImageFilter);

protected:
  OclBSplineControlPointImageFilter() = default;
  ~OclBSplineControlPointImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    ocl::SplineAxes axes;
    for (unsigned int axis = 0; axis < ocl::DeviceAxes(TInputImage::ImageDimension); ++axis)
    {
      axes[axis] = { this->GetSplineOrder()[axis], this->GetCloseDimension()[axis] != 0 };
    }
    const typename TOutputImage::RegionType domain(this->GetSize());
    const ocl::Passes                       passes =
      ocl::EvaluateControlPoints(execution, ocl::WholeLayoutOf(*this->GetInput()), ocl::ToRegion(domain), axes);

    // The stock filter too gives the output its grid only now.
    TOutputImage * const output = this->GetOutput();
    output->SetRegions(domain);
    output->SetOrigin(this->GetOrigin());
    output->SetSpacing(this->GetSpacing());
    output->SetDirection(this->GetDirection());
    execution.Run(this->GetInput(), passes, output);
  }
};
} // namespace itk

#endif
