// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMultiplyImageFilter_h
#define itkOclMultiplyImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkMultiplyImageFilter.h"

namespace itk
{
/** \class OclMultiplyImageFilter
 * \brief MultiplyImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class ITK_TEMPLATE_EXPORT OclMultiplyImageFilter
  : public OclPixelwiseImageFilter<MultiplyImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclMultiplyImageFilter);

  using Self = OclMultiplyImageFilter;
  using Superclass =
    OclPixelwiseImageFilter<MultiplyImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclMultiplyImageFilter, OclPixelwiseImageFilter);

protected:
  OclMultiplyImageFilter() = default;
  ~OclMultiplyImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    if constexpr (!std::is_arithmetic_v<typename TInputImage1::PixelType> &&
                  !std::is_arithmetic_v<typename TInputImage2::PixelType>)
    {
      execution.Refuse(
        "a product of two vectors, matrices or complex numbers has no device form. Give one input scalar pixels.");
    }
    this->Compute(execution, { "a * b" });
  }
};
} // namespace itk

#endif
