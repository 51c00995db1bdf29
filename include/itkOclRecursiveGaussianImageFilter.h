// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRecursiveGaussianImageFilter_h
#define itkOclRecursiveGaussianImageFilter_h

#include "itkOclImageToImageFilter.h"
#include "detail/itkOclRecursiveOps.h"

#include "itkRecursiveGaussianImageFilter.h"

namespace itk
{
/** \class OclRecursiveGaussianImageFilter
 * \brief RecursiveGaussianImageFilter on an OpenCL device, for lines of any length.
 *
 * Unlike the stock filter it streams: a requested region needs only the input within 27 sigma of it.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT OclRecursiveGaussianImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, RecursiveGaussianImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclRecursiveGaussianImageFilter);

  using Self = OclRecursiveGaussianImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, RecursiveGaussianImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclRecursiveGaussianImageFilter, OclImageToImageFilter);

  /** The most local memory, in bytes, that a work group may use. It limits neither the lines' length nor the accuracy.
   */
  itkSetMacro(MaximumLocalBufferSize, SizeValueType);
  itkGetConstMacro(MaximumLocalBufferSize, SizeValueType);

protected:
  OclRecursiveGaussianImageFilter() = default;
  ~OclRecursiveGaussianImageFilter() override = default;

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
        axis == this->GetDirection()
          ? ocl::ReachOfRecursiveGaussian(this->GetSigma() / std::abs(this->GetInput()->GetSpacing()[axis]))
          : 0;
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
    const unsigned int axis = this->GetDirection();
    if (axis >= TInputImage::ImageDimension)
    {
      itkExceptionMacro("Direction " << axis << " is no axis of the image. Use one below "
                                     << TInputImage::ImageDimension << '.');
    }
    const ocl::Layout input = ocl::WholeLayoutOf(*this->GetInput());
    ocl::RequireRecursiveLine(execution, input, axis);

    const double           spacing = this->GetInput()->GetSpacing()[axis];
    ocl::RecursiveGaussian gaussian{ axis,
                                     ocl::SigmaInPixels(execution, axis, this->GetSigma(), spacing),
                                     static_cast<unsigned int>(this->GetOrder()) };
    if (this->GetNormalizeAcrossScale())
    {
      gaussian.scale = std::pow(this->GetSigma(), gaussian.order);
    }
    if (gaussian.order == 1 && spacing < 0)
    {
      gaussian.scale = -gaussian.scale;
    }
    this->RunInPlaceIfAllowed(
      execution,
      ocl::FilterRecursively(input, ocl::LayoutOf(*this->GetOutput()).type, gaussian, m_MaximumLocalBufferSize));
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
