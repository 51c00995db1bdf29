// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclAndImageFilter_h
#define itkOclAndImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

#include "itkAndImageFilter.h"

namespace itk
{
/** \class OclAndImageFilter
 * \brief AndImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class ITK_TEMPLATE_EXPORT OclAndImageFilter
  : public OclPixelwiseImageFilter<AndImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclAndImageFilter);

  using Self = OclAndImageFilter;
  using Superclass = OclPixelwiseImageFilter<AndImageFilter<TInputImage1, TInputImage2, TOutputImage>, TInputImage2>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclAndImageFilter, OclPixelwiseImageFilter);

protected:
  OclAndImageFilter() = default;
  ~OclAndImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    this->Compute(execution, { "a & b" });
  }
};
} // namespace itk

#endif
