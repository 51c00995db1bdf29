// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclPermuteAxesImageFilter_h
#define itkOclPermuteAxesImageFilter_h

#include "detail/itkOclRearrangeOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkPermuteAxesImageFilter.h"

namespace itk
{
/** \class OclPermuteAxesImageFilter
 * \brief PermuteAxesImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TImage>
class ITK_TEMPLATE_EXPORT OclPermuteAxesImageFilter
  : public OclImageToImageFilter<TImage, TImage, PermuteAxesImageFilter<TImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclPermuteAxesImageFilter);

  using Self = OclPermuteAxesImageFilter;
  using Superclass = OclImageToImageFilter<TImage, TImage, PermuteAxesImageFilter<TImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclPermuteAxesImageFilter, OclImageToImageFilter);

protected:
  OclPermuteAxesImageFilter() = default;
  ~OclPermuteAxesImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    ocl::Rearrangement rearrangement;
    std::copy_n(this->GetOrder().Begin(), ocl::DeviceAxes(TImage::ImageDimension), rearrangement.sourceAxis.begin());
    execution.Run(
      this->GetInput(), { ocl::Rearrange(ocl::WholeLayoutOf(*this->GetOutput()), rearrangement) }, this->GetOutput());
  }
};
} // namespace itk

#endif
