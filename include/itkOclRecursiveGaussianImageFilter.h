// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRecursiveGaussianImageFilter_h
#define itkOclRecursiveGaussianImageFilter_h

#include "itkOclImageToImageFilter.h"
#include "itkOclRecursiveOps.h"

#include "itkRecursiveGaussianImageFilter.h"

namespace itk
{
/** \class OclRecursiveGaussianImageFilter
 * \brief RecursiveGaussianImageFilter on an OpenCL device, for lines of any length.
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
  DeviceGenerateData(ocl::Execution & execution) override
  {
    // The stock checks of the direction, the spacing and the length.
    this->BeforeThreadedGenerateData();

    const unsigned int     axis = this->GetDirection();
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
    const auto [input, output] = this->AccessInPlaceIfAllowed(execution);
    ocl::FilterRecursively(execution, input, output, gaussian, m_MaximumLocalBufferSize);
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
