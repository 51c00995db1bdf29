// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclSmoothingRecursiveGaussianImageFilter_h
#define itkOclSmoothingRecursiveGaussianImageFilter_h

#include "itkOclImageToImageFilter.h"
#include "itkOclRecursiveOps.h"

#include "itkSmoothingRecursiveGaussianImageFilter.h"

namespace itk
{
/** \class OclSmoothingRecursiveGaussianImageFilter
 * \brief SmoothingRecursiveGaussianImageFilter on an OpenCL device, for lines of any length.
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
  DeviceGenerateData(ocl::Execution & execution) override
  {
    ocl::Sigmas sigmas{};
    for (unsigned int axis = 0; axis < ocl::DeviceAxes(TInputImage::ImageDimension); ++axis)
    {
      const SizeValueType length = this->GetInput()->GetRequestedRegion().GetSize(axis);
      if (length < ocl::ShortestRecursiveLine)
      {
        itkExceptionMacro("Axis " << axis << " has " << length << " pixels, and the filter needs "
                                  << ocl::ShortestRecursiveLine
                                  << ". Smooth the other axes with OclRecursiveGaussianImageFilter.");
      }
      sigmas[axis] =
        ocl::SigmaInPixels(execution, axis, this->GetSigmaArray()[axis], this->GetInput()->GetSpacing()[axis]);
    }
    const auto [input, output] = this->AccessInPlaceIfAllowed(execution);
    ocl::SmoothRecursively(execution, input, output, sigmas, m_MaximumLocalBufferSize);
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
