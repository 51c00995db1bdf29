// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclBinaryFillholeImageFilter_h
#define itkOclBinaryFillholeImageFilter_h

#include "detail/itkOclComponentOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkBinaryFillholeImageFilter.h"

namespace itk
{
/** \class OclBinaryFillholeImageFilter
 * \brief BinaryFillholeImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage>
class ITK_TEMPLATE_EXPORT OclBinaryFillholeImageFilter
  : public OclImageToImageFilter<TInputImage, TInputImage, BinaryFillholeImageFilter<TInputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclBinaryFillholeImageFilter);

  using Self = OclBinaryFillholeImageFilter;
  using Superclass = OclImageToImageFilter<TInputImage, TInputImage, BinaryFillholeImageFilter<TInputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclBinaryFillholeImageFilter, OclImageToImageFilter);

protected:
  OclBinaryFillholeImageFilter() = default;
  ~OclBinaryFillholeImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Source input = execution.SourceOf(this->GetInput());
    ocl::FillHoles(execution,
                   input,
                   ocl::ScalarValueOf(this->GetForegroundValue()),
                   this->GetFullyConnected(),
                   execution.SinkOf(this->GetOutput()));
  }
};
} // namespace itk

#endif
