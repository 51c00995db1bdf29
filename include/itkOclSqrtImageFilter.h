// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclSqrtImageFilter_h
#define itkOclSqrtImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkSqrtImageFilter.h"

namespace itk
{
/** \class OclSqrtImageFilter
 * \brief SqrtImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclSqrtImageFilter
  : public OclPixelwiseImageFilter<SqrtImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclSqrtImageFilter);

  using Self = OclSqrtImageFilter;
  using Superclass = OclPixelwiseImageFilter<SqrtImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclSqrtImageFilter, OclPixelwiseImageFilter);

protected:
  OclSqrtImageFilter() = default;
  ~OclSqrtImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    this->Compute(execution, { "sqrt((Real)a)", Superclass::PrecisionOfFunctions });
  }
};
} // namespace itk

#endif
