// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMeanImageFilter_h
#define itkOclMeanImageFilter_h

#include "detail/itkOclNeighborhoodOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkMeanImageFilter.h"

namespace itk
{
/** \class OclMeanImageFilter
 * \brief MeanImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclMeanImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, MeanImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclMeanImageFilter);

  using Self = OclMeanImageFilter;
  using Superclass = OclImageToImageFilter<TInputImage, TOutputImage, MeanImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclMeanImageFilter, OclImageToImageFilter);

protected:
  OclMeanImageFilter() = default;
  ~OclMeanImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Passes passes = ocl::Mean(execution,
                                         ocl::WholeLayoutOf(*this->GetInput()),
                                         ocl::WholeLayoutOf(*this->GetOutput()),
                                         ocl::RadiusOf(this->GetRadius()));
    execution.Run(this->GetInput(), passes, this->GetOutput());
  }

  double
  GetCostFactor() const override
  {
    return ocl::CountPixels({ ocl::RadiusOf(this->GetRadius()) });
  }
};
} // namespace itk

#endif
