// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclNeighborhoodOperatorImageFilter_h
#define itkOclNeighborhoodOperatorImageFilter_h

#include "detail/itkOclNeighborhoodOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkNeighborhoodOperatorImageFilter.h"
#include "itkConstantBoundaryCondition.h"

namespace itk
{
/** \class OclNeighborhoodOperatorImageFilter
 * \brief NeighborhoodOperatorImageFilter on an OpenCL device.
 *
 * The zero-flux and the constant boundary condition have a device form.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage, typename TOperatorValueType = typename TOutputImage::PixelType>
class ITK_TEMPLATE_EXPORT OclNeighborhoodOperatorImageFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 NeighborhoodOperatorImageFilter<TInputImage, TOutputImage, TOperatorValueType>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclNeighborhoodOperatorImageFilter);

  using Self = OclNeighborhoodOperatorImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage,
                          TOutputImage,
                          NeighborhoodOperatorImageFilter<TInputImage, TOutputImage, TOperatorValueType>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclNeighborhoodOperatorImageFilter, OclImageToImageFilter);

protected:
  OclNeighborhoodOperatorImageFilter() = default;
  ~OclNeighborhoodOperatorImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    using Constant = ConstantBoundaryCondition<TInputImage>;
    const ImageBoundaryCondition<TInputImage> & condition = *this->GetBoundaryCondition();
    std::optional<ocl::ScalarValue>             boundary;
    if (typeid(condition) == typeid(Constant))
    {
      boundary = ocl::ComponentsOfPixel(static_cast<const Constant &>(condition).GetConstant()).front();
    }
    if (boundary ? this->GetInput()->GetNumberOfComponentsPerPixel() > 1
                 : typeid(condition) != typeid(ZeroFluxNeumannBoundaryCondition<TInputImage>))
    {
      execution.Refuse("the boundary condition has no device form. Use zero flux, or a constant one with scalar "
                       "pixels, or pad the image first.");
    }

    const auto & weights = this->GetOperator();
    if (weights.Size() == 0)
    {
      execution.Refuse("the operator is empty. Call SetOperator() with one that has been created.");
    }
    const ocl::Passes passes = ocl::Correlate(ocl::WholeLayoutOf(*this->GetInput()),
                                              ocl::WholeLayoutOf(*this->GetOutput()),
                                              ocl::RadiusOf(weights.GetRadius()),
                                              { weights.Begin(), weights.End() },
                                              boundary);
    execution.Run(this->GetInput(), passes, this->GetOutput());
  }

  double
  GetCostFactor() const override
  {
    return this->GetOperator().Size();
  }
};
} // namespace itk

#endif
