// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDivideImageFilter_h
#define itkOclDivideImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkDivideImageFilter.h"

namespace itk
{
/** \class OclDivideImageFilter
 * \brief DivideImageFilter on an OpenCL device.
 *
 * As in ITK, a divisor that is 0, or nearly so, gives the greatest value of the output's type.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage1, typename TInputImage2, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclDivideImageFilter
  : public OclPixelwiseImageFilter<DivideImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclDivideImageFilter);

  using Self = OclDivideImageFilter;
  using Superclass = OclPixelwiseImageFilter<DivideImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclDivideImageFilter, OclPixelwiseImageFilter);

protected:
  OclDivideImageFilter() = default;
  ~OclDivideImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    if constexpr (ocl::HasDeviceForm<TInputImage1> && ocl::HasDeviceForm<TInputImage2> &&
                  ocl::HasDeviceForm<TOutputImage>)
    {
      using Divisor = ocl::ScalarOf<TInputImage2>;
      using Quotient = std::common_type_t<ocl::ScalarOf<TInputImage1>, Divisor>;

      // A device need not round a division in float correctly, and 6 / 3 must not be truncated to 1.
      const std::string quotient =
        std::is_same_v<Quotient, float> ? "(float)((Real)(float)a / (Real)(float)b)" : "a / b";
      ocl::Formula formula("b >= -tiny && b <= tiny ? greatest : CAST(" + quotient + ")",
                           ocl::Formula::Precision::Highest);
      formula.With("tiny", static_cast<Divisor>(0.1 * std::numeric_limits<Divisor>::epsilon()));
      this->Compute(execution, formula.With("greatest", std::numeric_limits<ocl::ScalarOf<TOutputImage>>::max()));
    }
    else
    {
      ocl::RefuseImageType(TOutputImage::ImageDimension);
    }
  }
};
} // namespace itk

#endif
