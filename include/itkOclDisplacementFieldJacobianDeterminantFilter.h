// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDisplacementFieldJacobianDeterminantFilter_h
#define itkOclDisplacementFieldJacobianDeterminantFilter_h

#include "detail/itkOclJacobianOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkDisplacementFieldJacobianDeterminantFilter.h"

#include <algorithm>

namespace itk
{
/** \class OclDisplacementFieldJacobianDeterminantFilter
 * \brief DisplacementFieldJacobianDeterminantFilter on an OpenCL device.
 *
 * Like the stock filter, it ignores the field's direction before ITK 6. OclTransformToSpatialJacobianFilter never does.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage,
          typename TRealType = float,
          typename TOutputImage = Image<TRealType, TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT OclDisplacementFieldJacobianDeterminantFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 DisplacementFieldJacobianDeterminantFilter<TInputImage, TRealType, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclDisplacementFieldJacobianDeterminantFilter);

  using Self = OclDisplacementFieldJacobianDeterminantFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage,
                          TOutputImage,
                          DisplacementFieldJacobianDeterminantFilter<TInputImage, TRealType, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclDisplacementFieldJacobianDeterminantFilter, OclImageToImageFilter);

protected:
  OclDisplacementFieldJacobianDeterminantFilter() = default;
  ~OclDisplacementFieldJacobianDeterminantFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    ocl::Coordinates weights{};
    ocl::Affine      direction = ocl::Affine::Identity();
    for (unsigned int axis = 0; axis < ocl::DeviceAxes(TInputImage::ImageDimension); ++axis)
    {
      // The stock version of this step also copies the field on the host.
      if (this->GetUseImageSpacing())
      {
        const auto spacing = static_cast<TRealType>(this->GetInput()->GetSpacing()[axis]);
        if (spacing == 0)
        {
          execution.Fail("the spacing along axis " + std::to_string(axis) + " rounds to zero. Use a smaller unit.");
        }
        this->m_DerivativeWeights[axis] = static_cast<TRealType>(1.0 / spacing);
        this->m_HalfDerivativeWeights[axis] = this->m_DerivativeWeights[axis] / 2;
      }
      weights[axis] = this->m_DerivativeWeights[axis];
      if constexpr (ITK_VERSION_MAJOR >= 6)
      {
        std::copy_n(this->GetInput()->GetDirection()[axis],
                    ocl::DeviceAxes(TInputImage::ImageDimension),
                    direction.matrix[axis].begin());
      }
    }
    execution.Run(this->GetInput(),
                  { ocl::JacobianDeterminant(ocl::WholeLayoutOf(*this->GetOutput()), weights, direction) },
                  this->GetOutput());
  }
};
} // namespace itk

#endif
