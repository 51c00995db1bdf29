// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclSmoothingRecursiveGaussianImageFilter_h
#define itkOclSmoothingRecursiveGaussianImageFilter_h

#include "itkOclImageToImageFilter.h"
#include "detail/itkOclRecursiveOps.h"

#include "itkSmoothingRecursiveGaussianImageFilter.h"

namespace itk
{
/** \class OclSmoothingRecursiveGaussianImageFilter
 * \brief SmoothingRecursiveGaussianImageFilter on an OpenCL device, for lines of any length.
 *
 * Unlike the stock filter it streams: a requested region needs only the input within 27 sigma of it.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT OclSmoothingRecursiveGaussianImageFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 SmoothingRecursiveGaussianImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclSmoothingRecursiveGaussianImageFilter);

  using Self = OclSmoothingRecursiveGaussianImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, SmoothingRecursiveGaussianImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclSmoothingRecursiveGaussianImageFilter, OclImageToImageFilter);

  /** The most local memory, in bytes, that a work group may use. It limits neither the lines' length nor the accuracy.
   */
  itkSetMacro(MaximumLocalBufferSize, SizeValueType);
  itkGetConstMacro(MaximumLocalBufferSize, SizeValueType);

protected:
  OclSmoothingRecursiveGaussianImageFilter() = default;
  ~OclSmoothingRecursiveGaussianImageFilter() override = default;

  void
  EnlargeOutputRequestedRegion(DataObject *) override
  {}

  void
  GenerateInputRequestedRegion() override
  {
    ocl::Extent margin{};
    for (unsigned int axis = 0; axis < ocl::DeviceAxes(TInputImage::ImageDimension); ++axis)
    {
      margin[axis] =
        ocl::ReachOfRecursiveGaussian(this->GetSigmaArray()[axis] / std::abs(this->GetInput()->GetSpacing()[axis]));
    }
    this->RequestInputWithMargin(margin);
  }

  void
  HostGenerateData() override
  {
    this->GenerateOnHostFromWholeLines();
  }

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Layout input = ocl::WholeLayoutOf(*this->GetInput());
    ocl::Sigmas       sigmas{};
    for (unsigned int axis = 0; axis < ocl::DeviceAxes(TInputImage::ImageDimension); ++axis)
    {
      ocl::RequireRecursiveLine(execution, input, axis);
      sigmas[axis] =
        ocl::SigmaInPixels(execution, axis, this->GetSigmaArray()[axis], this->GetInput()->GetSpacing()[axis]);
    }
    this->RunInPlaceIfAllowed(
      execution,
      ocl::SmoothRecursively(input, ocl::WholeLayoutOf(*this->GetOutput()), sigmas, m_MaximumLocalBufferSize));
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "MaximumLocalBufferSize: " << m_MaximumLocalBufferSize << std::endl;
  }

private:
  SizeValueType m_MaximumLocalBufferSize{ ocl::DefaultMaximumLocalBufferSize };
};
} // namespace itk

#endif
