// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclNotImageFilter_h
#define itkOclNotImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkNotImageFilter.h"

namespace itk
{
/** \class OclNotImageFilter
 * \brief NotImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclNotImageFilter : public OclPixelwiseImageFilter<NotImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclNotImageFilter);

  using Self = OclNotImageFilter;
  using Superclass = OclPixelwiseImageFilter<NotImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclNotImageFilter, OclPixelwiseImageFilter);

protected:
  OclNotImageFilter() = default;
  ~OclNotImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    ocl::Formula formula("a == 0 ? foreground : background");
    this->Compute(
      execution, formula.With("foreground", this->GetForegroundValue()).With("background", this->GetBackgroundValue()));
  }
};
} // namespace itk

#endif
