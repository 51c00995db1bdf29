// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImageToImageFilter_h
#define itkOclImageToImageFilter_h

#include "itkOclImageSource.h"

#include "itkImageToImageFilter.h"

#include <utility>

namespace itk
{
/** \class OclImageToImageFilter
 * \brief The base of filters that run on an OpenCL device.
 *
 * TParent is the filter whose settings, geometry and host code the subclass takes over. To launch a kernel
 * of your own, include itkOclKernel.h:
 *
 * \code
 * void DeviceGenerateData(ocl::Execution & execution) override
 * {
 *   const ocl::Volume input = execution.Read(this->GetInput());
 *   const ocl::Volume output = execution.Overwrite(this->GetOutput());
 *   ocl::Kernel kernel(execution, source, "Negate", ocl::Defines().Set("PIXEL", input.type));
 *   kernel.SetArguments(input, output);
 *   kernel.Launch(cl::NDRange(output.ScalarCount()));
 * }
 * \endcode
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage, typename TParent = ImageToImageFilter<TInputImage, TOutputImage>>
class ITK_TEMPLATE_EXPORT OclImageToImageFilter : public OclImageSource<TOutputImage, TParent>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclImageToImageFilter);

  using Self = OclImageToImageFilter;
  using Superclass = OclImageSource<TOutputImage, TParent>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkTypeMacro(OclImageToImageFilter, OclImageSource);

protected:
  OclImageToImageFilter() = default;
  ~OclImageToImageFilter() override = default;

  /** For a parent that is an InPlaceImageFilter: whether the output takes over the input's buffer. */
  bool
  RunsInPlace() const
  {
    if constexpr (std::is_same_v<TInputImage, TOutputImage>)
    {
      return this->GetInPlace() && this->CanRunInPlace() &&
             this->GetInput()->GetBufferedRegion() == this->GetOutput()->GetRequestedRegion();
    }
    return false;
  }

  /** For a parent that is an InPlaceImageFilter: the input and the output, which are one volume when in place. */
  std::pair<ocl::Volume, ocl::Volume>
  AccessInPlaceIfAllowed(ocl::Execution & execution)
  {
    if constexpr (std::is_same_v<TInputImage, TOutputImage>)
    {
      if (this->RunsInPlace())
      {
        const ocl::Volume both = execution.Modify(this->GetInput(), this->GetOutput());
        return { both, both };
      }
    }
    return { execution.Read(this->GetInput()), execution.Overwrite(this->GetOutput()) };
  }
};
} // namespace itk

#endif
