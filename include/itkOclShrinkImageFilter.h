// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclShrinkImageFilter_h
#define itkOclShrinkImageFilter_h

#include "itkOclImageToImageFilter.h"
#include "detail/itkOclShrinkLattice.h"

#include "itkShrinkImageFilter.h"

namespace itk
{
/** \class OclShrinkImageFilter
 * \brief ShrinkImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclShrinkImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, ShrinkImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclShrinkImageFilter);

  using Self = OclShrinkImageFilter;
  using Superclass = OclImageToImageFilter<TInputImage, TOutputImage, ShrinkImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclShrinkImageFilter, OclImageToImageFilter);

protected:
  OclShrinkImageFilter() = default;
  ~OclShrinkImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Lattice lattice = ocl::ShrinkLatticeOf(*this->GetOutput(), *this->GetInput(), this->GetShrinkFactors());
    execution.Run(
      this->GetInput(), { ocl::GatherPass(ocl::WholeLayoutOf(*this->GetOutput()), lattice) }, this->GetOutput());
  }
};
} // namespace itk

#endif
