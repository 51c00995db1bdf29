// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Resampling_h
#define Resampling_h

#include "support/Compare.h"

#include "itkOclResampleImageFilter.h"

#include "itkAffineTransform.h"

namespace test
{
template <typename TInput, typename TOutput = TInput, typename TReal = double>
struct ResampleTwins
  : Twins<itk::OclResampleImageFilter<TInput, TOutput, TReal>, itk::ResampleImageFilter<TInput, TOutput, TReal>>
{
  /** The output has the input's geometry until it is given another. */
  explicit ResampleTwins(const TInput * input)
    : ResampleTwins::Twins(input)
  {
    if constexpr (TInput::ImageDimension == TOutput::ImageDimension)
    {
      this->Configure([&](auto & filter) { filter.SetOutputParametersFromImage(input); });
    }
  }

  void
  SetOutputShape(const Shape & shape) const
  {
    const auto reference = TOutput::New();
    SetShape(*reference, shape);
    this->Configure([&](auto & filter) {
      filter.SetReferenceImage(reference);
      filter.UseReferenceImageOn();
    });
  }

  /** Each filter gets its own, because the stock filter hands it the image. */
  template <typename TInterpolator>
  void
  SetInterpolator(const std::function<void(TInterpolator &)> & configure = {}) const
  {
    this->Configure([&](auto & filter) {
      const auto interpolator = TInterpolator::New();
      if (configure)
      {
        configure(*interpolator);
      }
      filter.SetInterpolator(interpolator);
    });
  }

  /** Spares the pixels within 1e-4 of the input's edge and, for a choice among pixels, of any tie between them. */
  Tolerance
  SparingTies(Tolerance tolerance, bool choosesPixels = false) const
  {
    tolerance.isTie = [filter = this->stock, choosesPixels](const ocl::Extent & pixel) {
      typename TOutput::IndexType index;
      std::copy_n(pixel.begin(), TOutput::ImageDimension, index.begin());
      typename TOutput::PointType point;
      filter->GetOutput()->TransformIndexToPhysicalPoint(index, point);
      itk::ContinuousIndex<double, TInput::ImageDimension> position;
      static_cast<void>(filter->GetInput()->TransformPhysicalPointToContinuousIndex(
        filter->GetTransform()->TransformPoint(point), position));

      const ocl::Region whole = ocl::ToRegion(filter->GetInput()->GetLargestPossibleRegion());
      for (unsigned int axis = 0; axis < TInput::ImageDimension; ++axis)
      {
        const double next = std::round(position[axis] + 0.5);
        const bool   matters = choosesPixels || next == whole.index[axis] || next == whole.End(axis);
        if (matters && std::abs(position[axis] + 0.5 - next) < 1e-4)
        {
          return true;
        }
      }
      return false;
    };
    return tolerance;
  }
};

template <unsigned int VDimension>
itk::Point<double, VDimension>
CentreOf(const Shape & shape)
{
  itk::Point<double, VDimension> centre(shape.origin.data());
  for (unsigned int row = 0; row < VDimension; ++row)
  {
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      centre[row] += shape.direction[row][axis] * shape.spacing[axis] *
                     (shape.region.index[axis] + (shape.region.size[axis] - 1) / 2.0);
    }
  }
  return centre;
}

/** A shape of its own, about the same centre. */
template <unsigned int VDimension>
Shape
RandomShapeOver(Random & random, const Shape & other)
{
  Shape      shape = RandomShape(random, VDimension);
  const auto shift = CentreOf<VDimension>(other) - CentreOf<VDimension>(shape);
  std::transform(shift.begin(), shift.end(), shape.origin.begin(), shape.origin.begin(), std::plus<>());
  return shape;
}

/** Turns, scales and shifts a little, about the shape's centre. */
template <typename TValue, unsigned int VDimension>
typename itk::AffineTransform<TValue, VDimension>::Pointer
RandomAffine(Random & random, const Shape & shape)
{
  const Direction                             rotation = RandomRotation(random, VDimension, 0.5);
  itk::Matrix<TValue, VDimension, VDimension> matrix;
  itk::Vector<TValue, VDimension>             shift;
  for (unsigned int row = 0; row < VDimension; ++row)
  {
    const double scale = random.Real(0.7, 1.2);
    std::transform(rotation[row].begin(), rotation[row].begin() + VDimension, matrix[row], [scale](double entry) {
      return scale * entry;
    });
    shift[row] = random.Real(-0.4, 0.4);
  }
  auto transform = itk::AffineTransform<TValue, VDimension>::New();
  transform->SetCenter(CentreOf<VDimension>(shape));
  transform->SetMatrix(matrix);
  transform->SetTranslation(shift);
  return transform;
}
} // namespace test

#endif
