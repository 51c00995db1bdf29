// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclIntensityWindowingImageFilter_h
#define itkOclIntensityWindowingImageFilter_h

#include "detail/itkOclIntensityFormulas.h"
#include "itkOclPixelwiseImageFilter.h"

#include "itkIntensityWindowingImageFilter.h"

namespace itk
{
/** \class OclIntensityWindowingImageFilter
 * \brief IntensityWindowingImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT OclIntensityWindowingImageFilter
  : public OclPixelwiseImageFilter<IntensityWindowingImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclIntensityWindowingImageFilter);

  using Self = OclIntensityWindowingImageFilter;
  using Superclass = OclPixelwiseImageFilter<IntensityWindowingImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclIntensityWindowingImageFilter, OclPixelwiseImageFilter);

protected:
  OclIntensityWindowingImageFilter() = default;
  ~OclIntensityWindowingImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    // It finds the scale and the shift.
    this->BeforeThreadedGenerateData();
    ocl::Formula formula = ocl::MapLinearly(*this, "a < lower ? lowest : a > upper ? greatest : mapped");
    this->Compute(execution, formula.With("lower", this->GetWindowMinimum()).With("upper", this->GetWindowMaximum()));
  }
};
} // namespace itk

#endif
