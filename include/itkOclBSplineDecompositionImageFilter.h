// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclBSplineDecompositionImageFilter_h
#define itkOclBSplineDecompositionImageFilter_h

#include "itkOclImageToImageFilter.h"
#include "detail/itkOclSplineOps.h"

#include "itkBSplineDecompositionImageFilter.h"

namespace itk
{
/** \class OclBSplineDecompositionImageFilter
 * \brief BSplineDecompositionImageFilter on an OpenCL device, for lines of any length.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclBSplineDecompositionImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, BSplineDecompositionImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclBSplineDecompositionImageFilter);

  using Self = OclBSplineDecompositionImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, BSplineDecompositionImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclBSplineDecompositionImageFilter, OclImageToImageFilter);

protected:
  OclBSplineDecompositionImageFilter() = default;
  ~OclBSplineDecompositionImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Layout     input = ocl::WholeLayoutOf(*this->GetInput());
    const ocl::ScalarType type = ocl::LayoutOf(*this->GetOutput()).type;
    ocl::Passes           passes = ocl::CastUnlessLossless(input, type);
    ocl::Append(passes, ocl::DecomposeSpline(input, type, this->GetSplineOrder()));
    execution.Run(this->GetInput(), passes, this->GetOutput());
  }
};
} // namespace itk

#endif
