// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclFlipImageFilter_h
#define itkOclFlipImageFilter_h

#include "detail/itkOclRearrangeOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkFlipImageFilter.h"

namespace itk
{
/** \class OclFlipImageFilter
 * \brief FlipImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TImage>
class ITK_TEMPLATE_EXPORT OclFlipImageFilter : public OclImageToImageFilter<TImage, TImage, FlipImageFilter<TImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclFlipImageFilter);

  using Self = OclFlipImageFilter;
  using Superclass = OclImageToImageFilter<TImage, TImage, FlipImageFilter<TImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclFlipImageFilter, OclImageToImageFilter);

protected:
  OclFlipImageFilter() = default;
  ~OclFlipImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Region  whole = ocl::WholeLayoutOf(*this->GetInput()).region;
    ocl::Rearrangement rearrangement;
    for (unsigned int axis = 0; axis < ocl::DeviceAxes(TImage::ImageDimension); ++axis)
    {
      rearrangement.isFlipped[axis] = this->GetFlipAxes()[axis];
      rearrangement.offset[axis] = this->GetFlipAxes()[axis] ? whole.index[axis] + whole.End(axis) - 1 : 0;
    }
    execution.Run(
      this->GetInput(), { ocl::Rearrange(ocl::WholeLayoutOf(*this->GetOutput()), rearrangement) }, this->GetOutput());
  }
};
} // namespace itk

#endif
