// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclComposeDisplacementFieldsImageFilter_h
#define itkOclComposeDisplacementFieldsImageFilter_h

#include "detail/itkOclWarpOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkComposeDisplacementFieldsImageFilter.h"
#include "itkVectorLinearInterpolateImageFunction.h"
#include "itkVectorLinearInterpolateNearestNeighborExtrapolateImageFunction.h"
#include "itkVectorNearestNeighborInterpolateImageFunction.h"

namespace itk
{
/** \class OclComposeDisplacementFieldsImageFilter
 * \brief ComposeDisplacementFieldsImageFilter on an OpenCL device.
 *
 * ITK's three interpolators of vectors have a device form: the linear one, the linear one that extrapolates, and the
 * nearest neighbour. Their subclasses do not. As for the stock filter, update the displacement field before you set it.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT OclComposeDisplacementFieldsImageFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 ComposeDisplacementFieldsImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclComposeDisplacementFieldsImageFilter);

  using Self = OclComposeDisplacementFieldsImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, ComposeDisplacementFieldsImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclComposeDisplacementFieldsImageFilter, OclImageToImageFilter);

protected:
  OclComposeDisplacementFieldsImageFilter() = default;
  ~OclComposeDisplacementFieldsImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const TInputImage * const warping = this->GetWarpingField();
    const TInputImage * const displacements = this->GetDisplacementField();
    const ocl::FieldLookup    lookup = this->DescribeInterpolator(execution);

    const ocl::InputField first{ execution.SourceOf(warping), ocl::GridOf(*warping), ocl::FieldLookup::Nearest };
    const ocl::InputField second{ execution.SourceOf(displacements), ocl::GridOf(*displacements), lookup };
    const ocl::Sink       sink = execution.SinkOf(this->GetOutput());
    ocl::RunPasses(execution, {}, { { { ocl::ComposeFields(execution, sink.layout, first, second) }, sink } });
  }

private:
  ocl::FieldLookup
  DescribeInterpolator(const ocl::Job & job) const
  {
    const auto * const interpolator = this->GetInterpolator();
    if (!interpolator || !interpolator->GetInputImage())
    {
      job.Fail("the displacement field is not set in the interpolator. Call SetDisplacementField().");
    }
    const auto & region = this->GetDisplacementField()->GetBufferedRegion();
    if (interpolator->GetInputImage() != this->GetDisplacementField() ||
        interpolator->GetStartIndex() != region.GetIndex() || interpolator->GetEndIndex() != region.GetUpperIndex())
    {
      job.Refuse("the interpolator knows another displacement field, or another region of it, than the filter has, so "
                 "ITK ignores some or all of the field. Update the field, and then call SetDisplacementField().");
    }

    using Real = typename Superclass::RealType;
    const std::type_info & type = typeid(*interpolator);
    if (type == typeid(VectorLinearInterpolateImageFunction<TInputImage, Real>))
    {
      return ocl::FieldLookup::Linear;
    }
    if (type == typeid(VectorLinearInterpolateNearestNeighborExtrapolateImageFunction<TInputImage, Real>))
    {
      return ocl::FieldLookup::LinearAtEdge;
    }
    if (type == typeid(VectorNearestNeighborInterpolateImageFunction<TInputImage, Real>))
    {
      return ocl::FieldLookup::Nearest;
    }
    job.Refuse(std::string("this ") + interpolator->GetNameOfClass() +
               " has no device form. Use one of ITK's own interpolators, not a subclass.");
  }
};
} // namespace itk

#endif
