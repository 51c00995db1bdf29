// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclConstantPadImageFilter_h
#define itkOclConstantPadImageFilter_h

#include "detail/itkOclRearrangeOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkConstantPadImageFilter.h"

namespace itk
{
/** \class OclConstantPadImageFilter
 * \brief ConstantPadImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclConstantPadImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, ConstantPadImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclConstantPadImageFilter);

  using Self = OclConstantPadImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, ConstantPadImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclConstantPadImageFilter, OclImageToImageFilter);

protected:
  OclConstantPadImageFilter() = default;
  ~OclConstantPadImageFilter() override = default;

  /** If only padding is requested, ITK asks for no pixels at index 0, and throws unless the input holds that index. */
  void
  GenerateInputRequestedRegion() override
  {
    Superclass::GenerateInputRequestedRegion();
    if (auto * const input = const_cast<TInputImage *>(this->GetInput());
        input->GetRequestedRegion().GetNumberOfPixels() == 0)
    {
      input->SetRequestedRegion({ input->GetLargestPossibleRegion().GetIndex(), typename TInputImage::SizeType{} });
    }
  }

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    using Constant = ConstantBoundaryCondition<TInputImage, TOutputImage>;
    const ocl::Layout  output = ocl::WholeLayoutOf(*this->GetOutput());
    const auto &       condition = *this->GetBoundaryCondition();
    ocl::Rearrangement rearrangement;
    if (typeid(condition) == typeid(Constant))
    {
      rearrangement.padding = ocl::ComponentsOfPixel(static_cast<const Constant &>(condition).GetConstant());
    }
    if (rearrangement.padding.size() != output.components)
    {
      execution.Refuse("the boundary condition has no device form. Call SetConstant() with a pixel of " +
                       output.Describe() + '.');
    }

    const ocl::Passes passes{ ocl::Rearrange(output, rearrangement) };
    this->GetInput()->GetRequestedRegion().GetNumberOfPixels() == 0
      ? execution.Run(passes, this->GetOutput())
      : execution.Run(this->GetInput(), passes, this->GetOutput());
  }
};
} // namespace itk

#endif
