// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclCastImageFilter_h
#define itkOclCastImageFilter_h

#include "itkOclImageToImageFilter.h"

#include "itkCastImageFilter.h"

namespace itk
{
/** \class OclCastImageFilter
 * \brief CastImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclCastImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, CastImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclCastImageFilter);

  using Self = OclCastImageFilter;
  using Superclass = OclImageToImageFilter<TInputImage, TOutputImage, CastImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclCastImageFilter, OclImageToImageFilter);

protected:
  OclCastImageFilter() = default;
  ~OclCastImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    if (this->RunsInPlace())
    {
      if (!execution.KeepsOnDevice(*this->GetOutput()))
      {
        ocl::MoveToHost(this->GetInput());
      }
      // The stock graft is all there is to do.
      this->AllocateOutputs();
      return;
    }

    execution.Run(this->GetInput(), { ocl::GatherPass(ocl::WholeLayoutOf(*this->GetOutput())) }, this->GetOutput());
  }
};
} // namespace itk

#endif
