// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/InvertField.h"

#include "elastix/run/Preimage.h"

#include "itkDisplacementFieldTransform.h"
#include "itkPlatformMultiThreader.h"
#include "itkVectorLinearInterpolateImageFunction.h"

#include <algorithm>
#include <atomic>

namespace itk::ocl::elx
{
namespace
{
template <unsigned int VDimension>
class FieldInversion
{
public:
  using FieldType = Image<Vector<double, VDimension>, VDimension>;
  using PointType = Point<double, VDimension>;

  explicit FieldInversion(const FieldType & field)
    : m_Field(field)
    , m_Pixel(*std::min_element(field.GetSpacing().begin(), field.GetSpacing().end()))
  {}

  typename FieldType::Pointer
  Run() const
  {
    // The inverse is interpolated too, so that of a coarse field needs more samples than the field has.
    constexpr std::size_t mostRefinedPixels = 1 << 22;
    auto                  inverse = Sample(1);
    for (unsigned int fineness = 2; inverse->GetPixelContainer()->Size() << VDimension <= mostRefinedPixels &&
                                    MeanErrorBetweenPixels(*inverse) > 2e-3 * m_Pixel;
         fineness *= 2)
    {
      inverse = Sample(fineness);
    }
    return inverse;
  }

private:
  /** Moves points by a field, and those outside as the nearest point inside. */
  static auto
  MapOf(const FieldType & field)
  {
    const auto interpolator = VectorLinearInterpolateImageFunction<FieldType, double>::New();
    interpolator->SetInputImage(&field);
    return [&field, interpolator](const PointType & point) {
      auto index = field.template TransformPhysicalPointToContinuousIndex<double>(point);
      for (unsigned int axis = 0; axis < VDimension; ++axis)
      {
        index[axis] = std::clamp<double>(index[axis], 0, field.GetBufferedRegion().GetSize(axis) - 1);
      }
      return point + interpolator->EvaluateAtContinuousIndex(index);
    };
  }

  static PointType
  PointOf(const FieldType & field, std::size_t offset)
  {
    return field.template TransformIndexToPhysicalPoint<double>(field.ComputeIndex(offset));
  }

  /** Along the field's axes. It covers the moved field and, unless that is far away, the field itself. */
  typename FieldType::Pointer
  MakeGrid(unsigned int fineness) const
  {
    ContinuousIndex<double, VDimension> least;
    ContinuousIndex<double, VDimension> greatest;
    for (std::size_t i = 0; i < m_Field.GetPixelContainer()->Size(); ++i)
    {
      const auto moved = m_Field.template TransformPhysicalPointToContinuousIndex<double>(
        PointOf(m_Field, i) + m_Field.GetBufferPointer()[i]);
      for (unsigned int axis = 0; axis < VDimension; ++axis)
      {
        least[axis] = i == 0 ? moved[axis] : std::min(least[axis], moved[axis]);
        greatest[axis] = i == 0 ? moved[axis] : std::max(greatest[axis], moved[axis]);
      }
    }
    auto size = m_Field.GetBufferedRegion().GetSize();
    auto spacing = m_Field.GetSpacing();
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      const auto length = static_cast<double>(size[axis]);
      least[axis] = std::floor(least[axis] < length ? std::min(least[axis], 0.0) : least[axis]);
      const double extent =
        std::ceil(greatest[axis] > 0 ? std::max(greatest[axis], length - 1) : greatest[axis]) - least[axis];
      const double steps = std::min(extent, 2 * length) * fineness;
      size[axis] = static_cast<SizeValueType>(steps) + 1;
      spacing[axis] *= steps > 0 ? extent / steps : 1;
    }
    const auto grid = FieldType::New();
    grid->SetRegions(size);
    grid->SetSpacing(spacing);
    grid->SetOrigin(m_Field.template TransformContinuousIndexToPhysicalPoint<double>(least));
    grid->SetDirection(m_Field.GetDirection());
    return grid;
  }

  typename FieldType::Pointer
  Sample(unsigned int fineness) const
  {
    const auto inverse = MakeGrid(fineness);
    inverse->Allocate();
    const auto               move = MapOf(m_Field);
    const std::size_t        count = inverse->GetPixelContainer()->Size();
    const std::size_t        rowLength = inverse->GetBufferedRegion().GetSize(0);
    const std::size_t        mostMisses = count / 100;
    std::atomic<std::size_t> misses{ 0 };
    const auto               invertRow = [&](SizeValueType row) {
      // Each search starts with the displacement that its neighbour found.
      Vector<double, VDimension> displacement(0.0);
      for (std::size_t i = row * rowLength; i < (row + 1) * rowLength && misses <= mostMisses; ++i)
      {
        const PointType target = PointOf(*inverse, i);
        const auto      found = FindPreimage<VDimension>(move, target, target + displacement, 1e-5 * m_Pixel);
        displacement = inverse->GetBufferPointer()[i] = found.Position - target;
        misses += found.Residual > 0.1 * m_Pixel;
      }
    };
    // Not ITK's pool, which a fork would have to stop and start.
    PlatformMultiThreader::New()->ParallelizeArray(0, count / rowLength, invertRow, nullptr);
    if (misses > mostMisses)
    {
      throw std::invalid_argument("the field is in Slicer's modeling convention, and must be inverted, but it folds "
                                  "too much for that; save the resampling transform instead");
    }
    return inverse;
  }

  double
  MeanErrorBetweenPixels(const FieldType & inverse) const
  {
    constexpr std::size_t samples = 1009;
    const auto            move = MapOf(m_Field);
    const auto            moveBack = MapOf(inverse);
    const auto            halfPixel = inverse.GetDirection() * (inverse.GetSpacing() * 0.5);
    const auto            last = inverse.GetBufferedRegion().GetUpperIndex();
    double                sum = 0;
    for (std::size_t i = 0; i < samples; ++i)
    {
      auto index = inverse.ComputeIndex(i * (inverse.GetPixelContainer()->Size() - 1) / samples);
      for (unsigned int axis = 0; axis < VDimension; ++axis)
      {
        index[axis] -= index[axis] == last[axis];
      }
      const PointType point = inverse.template TransformIndexToPhysicalPoint<double>(index) + halfPixel;
      sum += move(moveBack(point)).EuclideanDistanceTo(point);
    }
    return sum / samples;
  }

  const FieldType & m_Field;
  double            m_Pixel; ///< The least spacing.
};

template <unsigned int VDimension>
const DataObject &
FieldOf(const OclAnyTransform & transform)
{
  return *dynamic_cast<const DisplacementFieldTransform<double, VDimension> &>(transform).GetDisplacementField();
}
} // namespace

DataObject::Pointer
InvertField(const DataObject & field)
{
  if (const auto * const plane = dynamic_cast<const FieldInversion<2>::FieldType *>(&field))
  {
    return FieldInversion<2>(*plane).Run().GetPointer();
  }
  return FieldInversion<3>(dynamic_cast<const FieldInversion<3>::FieldType &>(field)).Run().GetPointer();
}

OclAnyTransform::Pointer
InvertFieldTransform(const OclAnyTransform & transform)
{
  return OclMakeFieldTransform(
    *InvertField(transform.GetInputSpaceDimension() == 2 ? FieldOf<2>(transform) : FieldOf<3>(transform)));
}
} // namespace itk::ocl::elx
