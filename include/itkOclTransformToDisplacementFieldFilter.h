// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclTransformToDisplacementFieldFilter_h
#define itkOclTransformToDisplacementFieldFilter_h

#include "itkOclImageSource.h"
#include "detail/itkOclTransformDescription.h"
#include "detail/itkOclTransformFieldOps.h"

#include "itkTransformToDisplacementFieldFilter.h"

namespace itk
{
/** \class OclTransformToDisplacementFieldFilter
 * \brief TransformToDisplacementFieldFilter on an OpenCL device.
 *
 * It takes the transforms that OclResampleImageFilter takes, in the same way. To resample with the result and not move
 * it, make it an OclImage, call UpdateOnDevice() on that, and give it to a DisplacementFieldTransform.
 *
 * \ingroup OclImaging
 */
template <typename TOutputImage, typename TParametersValueType = double>
class ITK_TEMPLATE_EXPORT OclTransformToDisplacementFieldFilter
  : public OclImageSource<TOutputImage, TransformToDisplacementFieldFilter<TOutputImage, TParametersValueType>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclTransformToDisplacementFieldFilter);

  using Self = OclTransformToDisplacementFieldFilter;
  using Superclass =
    OclImageSource<TOutputImage, TransformToDisplacementFieldFilter<TOutputImage, TParametersValueType>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclTransformToDisplacementFieldFilter, OclImageSource);

protected:
  OclTransformToDisplacementFieldFilter() = default;
  ~OclTransformToDisplacementFieldFilter() override = default;

  void
  HostGenerateData() override
  {
    ocl::PrepareForStockCode(*this->GetOutput(), *this->GetTransform());
    Superclass::HostGenerateData();
  }

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    TOutputImage * const output = this->GetOutput();
    execution.Run(
      { ocl::SampleDisplacements(ocl::WholeLayoutOf(*output), ocl::DescribeTransform(*output, *this->GetTransform())) },
      output);
  }
};
} // namespace itk

#endif
