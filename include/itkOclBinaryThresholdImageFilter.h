// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclBinaryThresholdImageFilter_h
#define itkOclBinaryThresholdImageFilter_h

#include "detail/itkOclIntensityFormulas.h"
#include "itkOclPixelwiseImageFilter.h"

#include "itkBinaryThresholdImageFilter.h"

namespace itk
{
/** \class OclBinaryThresholdImageFilter
 * \brief BinaryThresholdImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclBinaryThresholdImageFilter
  : public OclPixelwiseImageFilter<BinaryThresholdImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclBinaryThresholdImageFilter);

  using Self = OclBinaryThresholdImageFilter;
  using Superclass = OclPixelwiseImageFilter<BinaryThresholdImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclBinaryThresholdImageFilter, OclPixelwiseImageFilter);

protected:
  OclBinaryThresholdImageFilter() = default;
  ~OclBinaryThresholdImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    // It checks the thresholds.
    this->BeforeThreadedGenerateData();
    this->Compute(execution, ocl::Binarize(*this, this->GetLowerThreshold(), this->GetUpperThreshold()));
  }
};
} // namespace itk

#endif
