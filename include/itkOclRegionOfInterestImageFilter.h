// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRegionOfInterestImageFilter_h
#define itkOclRegionOfInterestImageFilter_h

#include "detail/itkOclRearrangeOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkRegionOfInterestImageFilter.h"

namespace itk
{
/** \class OclRegionOfInterestImageFilter
 * \brief RegionOfInterestImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclRegionOfInterestImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, RegionOfInterestImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclRegionOfInterestImageFilter);

  using Self = OclRegionOfInterestImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, RegionOfInterestImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclRegionOfInterestImageFilter, OclImageToImageFilter);

protected:
  OclRegionOfInterestImageFilter() = default;
  ~OclRegionOfInterestImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    ocl::Rearrangement rearrangement;
    rearrangement.offset = ocl::ToRegion(this->GetRegionOfInterest()).index;
    execution.Run(
      this->GetInput(), { ocl::Rearrange(ocl::WholeLayoutOf(*this->GetOutput()), rearrangement) }, this->GetOutput());
  }
};
} // namespace itk

#endif
