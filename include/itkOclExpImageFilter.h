// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclExpImageFilter_h
#define itkOclExpImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkExpImageFilter.h"

namespace itk
{
/** \class OclExpImageFilter
 * \brief ExpImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclExpImageFilter : public OclPixelwiseImageFilter<ExpImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclExpImageFilter);

  using Self = OclExpImageFilter;
  using Superclass = OclPixelwiseImageFilter<ExpImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclExpImageFilter, OclPixelwiseImageFilter);

protected:
  OclExpImageFilter() = default;
  ~OclExpImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    this->Compute(execution, { "exp((Real)a)", Superclass::PrecisionOfFunctions });
  }
};
} // namespace itk

#endif
