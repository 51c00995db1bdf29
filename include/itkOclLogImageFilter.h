// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclLogImageFilter_h
#define itkOclLogImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkLogImageFilter.h"

namespace itk
{
/** \class OclLogImageFilter
 * \brief LogImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclLogImageFilter : public OclPixelwiseImageFilter<LogImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclLogImageFilter);

  using Self = OclLogImageFilter;
  using Superclass = OclPixelwiseImageFilter<LogImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclLogImageFilter, OclPixelwiseImageFilter);

protected:
  OclLogImageFilter() = default;
  ~OclLogImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    this->Compute(execution, { "log((Real)a)", Superclass::PrecisionOfFunctions });
  }
};
} // namespace itk

#endif
