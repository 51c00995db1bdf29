// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclAbsImageFilter_h
#define itkOclAbsImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkAbsImageFilter.h"

namespace itk
{
/** \class OclAbsImageFilter
 * \brief AbsImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclAbsImageFilter : public OclPixelwiseImageFilter<AbsImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclAbsImageFilter);

  using Self = OclAbsImageFilter;
  using Superclass = OclPixelwiseImageFilter<AbsImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclAbsImageFilter, OclPixelwiseImageFilter);

protected:
  OclAbsImageFilter() = default;
  ~OclAbsImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    this->Compute(execution, { std::is_floating_point_v<typename TInputImage::PixelType> ? "fabs(a)" : "abs(a)" });
  }
};
} // namespace itk

#endif
