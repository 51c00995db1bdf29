// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclTransformToSpatialJacobianFilter_h
#define itkOclTransformToSpatialJacobianFilter_h

#include "itkOclImageSource.h"
#include "detail/itkOclTransformDescription.h"
#include "detail/itkOclTransformFieldOps.h"

#include "itkDataObjectDecorator.h"
#include "itkGenerateImageSource.h"
#include "itkIndexRange.h"
#include "vnl/vnl_det.h"

namespace itk
{
/** \class OclTransformToSpatialJacobianFilter
 * \brief An image of a transform's derivative with respect to position, in physical units.
 *
 * A scalar pixel gets the determinant. A Matrix pixel, or a vector of as many components, gets the whole
 * Jacobian, with a row for each mapped coordinate. Where the transform has a kink, as a linearly interpolated
 * field has at each node, the result is the mean of both sides.
 *
 * For a transform that has no device form, the fall-back takes central differences of TransformPoint().
 *
 * \ingroup OclImaging
 */
template <typename TOutputImage, typename TParametersValueType = double>
class ITK_TEMPLATE_EXPORT OclTransformToSpatialJacobianFilter
  : public OclImageSource<TOutputImage, GenerateImageSource<TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclTransformToSpatialJacobianFilter);

  using Self = OclTransformToSpatialJacobianFilter;
  using Superclass = OclImageSource<TOutputImage, GenerateImageSource<TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclTransformToSpatialJacobianFilter, OclImageSource);

  static constexpr unsigned int ImageDimension = TOutputImage::ImageDimension;

  using TransformType = Transform<TParametersValueType, ImageDimension, ImageDimension>;
  using ValueType = ocl::ScalarOf<TOutputImage>;

  static_assert(std::is_arithmetic_v<typename TOutputImage::PixelType> ||
                  sizeof(typename TOutputImage::PixelType) == ImageDimension * ImageDimension * sizeof(ValueType),
                "The pixel must be a scalar or hold a square matrix.");

  itkSetGetDecoratedObjectInputMacro(Transform, TransformType);

  /** The names that TransformToDisplacementFieldFilter gives to the output's geometry. */
  void
  SetOutputStartIndex(const typename TOutputImage::IndexType & index)
  {
    this->SetStartIndex(index);
  }
  void
  SetOutputSpacing(const typename TOutputImage::SpacingType & spacing)
  {
    this->SetSpacing(spacing);
  }
  void
  SetOutputOrigin(const typename TOutputImage::PointType & origin)
  {
    this->SetOrigin(origin);
  }
  void
  SetOutputDirection(const typename TOutputImage::DirectionType & direction)
  {
    this->SetDirection(direction);
  }

protected:
  OclTransformToSpatialJacobianFilter() { this->AddRequiredInputName("Transform"); }
  ~OclTransformToSpatialJacobianFilter() override = default;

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
      { ocl::SampleJacobians(ocl::WholeLayoutOf(*output), ocl::DescribeTransform(*output, *this->GetTransform())) },
      output);
  }

  void
  DynamicThreadedGenerateData(const typename TOutputImage::RegionType & region) override
  {
    TOutputImage & output = *this->GetOutput();
    for (const auto & index : ImageRegionIndexRange<ImageDimension>(region))
    {
      const JacobianType jacobian = this->Differentiate(index);
      auto * const       values = reinterpret_cast<ValueType *>(&output.GetPixel(index));
      if constexpr (std::is_arithmetic_v<typename TOutputImage::PixelType>)
      {
        *values = static_cast<ValueType>(vnl_det(jacobian.GetVnlMatrix()));
      }
      else
      {
        std::copy_n(jacobian[0], ImageDimension * ImageDimension, values);
      }
    }
  }

private:
  using JacobianType = Matrix<double, ImageDimension, ImageDimension>;
  using PositionType = ContinuousIndex<double, ImageDimension>;

  /** In pixels: well above the transform's round-off. */
  static constexpr double Step = std::is_same_v<TParametersValueType, float> ? 0.02 : 2e-5;

  JacobianType
  Differentiate(const typename TOutputImage::IndexType & index) const
  {
    const TOutputImage & output = *this->GetOutput();
    const auto           mapAt = [&](unsigned int axis, double offset) {
      PositionType position(index);
      position[axis] += offset;
      typename TOutputImage::PointType point;
      output.TransformContinuousIndexToPhysicalPoint(position, point);
      return this->GetTransform()->TransformPoint(point);
    };

    JacobianType jacobian;
    const auto   middle = mapAt(0, 0);
    for (unsigned int axis = 0; axis < ImageDimension; ++axis)
    {
      const double length = Step * output.GetSpacing()[axis];
      auto         ahead = mapAt(axis, Step) - middle;
      auto         behind = middle - mapAt(axis, -Step);
      if ((ahead - behind).GetNorm() > 20 * length)
      {
        // A deformation jumps at the edge of its domain, which is often the image's. The pixel's own side counts.
        ahead = behind = ahead.GetNorm() < behind.GetNorm() ? ahead : behind;
      }
      for (unsigned int row = 0; row < ImageDimension; ++row)
      {
        jacobian(row, axis) = (ahead[row] + behind[row]) / (2 * length);
      }
    }
    return jacobian * output.GetInverseDirection();
  }
};
} // namespace itk

#endif
