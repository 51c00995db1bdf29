// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_test_v4_Scene_h
#define OclImaging_test_v4_Scene_h

#include "detail/itkOclTransformDescription.h"
#include "support/Images.h"
#include "support/Settings.h"

#include "itkAffineTransform.h"
#include "itkDisplacementFieldTransform.h"
#include "itkImageMaskSpatialObject.h"
#include "itkImageRegionIteratorWithIndex.h"

namespace test
{
/** Small and anisotropic, and centred near a point. Mostly it is oblique. Otherwise ITK's round-off decides ties. */
Shape
ShapeAround(Random & random, unsigned int dimension, const ocl::Coordinates & centre, int shortestSide);

/** Smooth, nowhere flat, and about 0, because ITK's sums of squares in float would lose an offset. Each phase gives a
 * somewhat deformed copy. */
double
TextureAt(const ocl::Coordinates & point, double phase);

/** Within 1e-4 of the largest expected magnitude, which must not be 0. */
testing::AssertionResult
AreClose(const std::vector<double> & found, const std::vector<double> & expected, double tolerance = 1e-4);

/** Like Sweep(), but with all the memory, which these methods need. */
void
SweepWhole(int seeds, const std::function<void(Random &)> & check);

template <typename TImage, typename TFunction>
typename TImage::Pointer
MakeImageOf(const Shape & shape, const TFunction & valueAt)
{
  auto image = TImage::New();
  SetShape(*image, shape);
  image->Allocate();
  for (itk::ImageRegionIteratorWithIndex<TImage> pixel(image, image->GetBufferedRegion()); !pixel.IsAtEnd(); ++pixel)
  {
    itk::Point<double, TImage::ImageDimension> point;
    image->TransformIndexToPhysicalPoint(pixel.GetIndex(), point);
    pixel.Set(static_cast<typename TImage::PixelType>(valueAt(ocl::ToCoordinates(point))));
  }
  return image;
}

template <typename TField>
std::vector<double>
ComponentsOf(const TField * field)
{
  const auto * const first = field->GetBufferPointer()->GetDataPointer();
  return { first, first + ocl::LayoutOf(*field).ScalarCount() };
}

/** Two images on different grids, and what else a registration takes. */
template <typename TPixel, typename TValue, unsigned int VDimension>
struct Scene
{
  static constexpr unsigned int Dimension = VDimension;

  using Value = TValue;
  using Image = itk::Image<TPixel, VDimension>;
  using Mask = itk::ImageMaskSpatialObject<VDimension>;
  using Transform = itk::Transform<TValue, VDimension, VDimension>;
  using Affine = itk::AffineTransform<TValue, VDimension>;
  using FieldTransform = itk::DisplacementFieldTransform<TValue, VDimension>;
  using Field = typename FieldTransform::DisplacementFieldType;

  explicit Scene(Random & source, int side = VDimension == 2 ? 24 : 9)
    : random(source)
    , centre{ random.Real(-20, 20), random.Real(-20, 20), VDimension == 3 ? random.Real(-20, 20) : 0 }
    , fixedShape(ShapeAround(random, VDimension, centre, side))
    , movingShape(ShapeAround(random, VDimension, centre, side))
    , fixed(MakeImageOf<Image>(fixedShape, [](const auto & point) { return TextureAt(point, 0); }))
    , moving(MakeImageOf<Image>(movingShape, [](const auto & point) { return 0.8 * TextureAt(point, 0.5) + 5; }))
  {}

  /** With holes, and on a grid of its own unless it is given one. */
  typename Mask::Pointer
  MakeMask(const std::optional<Shape> & shape = {}) const
  {
    const double phase = random.Real(1, 9);
    auto         mask = Mask::New();
    mask->SetImage(MakeImageOf<typename Mask::ImageType>(
      shape.value_or(ShapeAround(random, VDimension, centre, static_cast<int>(fixedShape.region.size[0]) + 2)),
      [phase](const auto & point) { return TextureAt(point, phase) > -25 ? 3 : 0; }));
    mask->Update();
    return mask;
  }

  typename Affine::Pointer
  MakeAffine() const
  {
    auto affine = Affine::New();
    affine->SetCenter(ocl::ToPoint<TValue, VDimension>(centre));
    auto parameters = affine->GetParameters();
    for (unsigned int number = 0; number < parameters.size(); ++number)
    {
      parameters[number] += random.Real(-1, 1) * (number < VDimension * VDimension ? 0.08 : 0.8);
    }
    affine->SetParameters(parameters);
    return affine;
  }

  typename Field::Pointer
  MakeField(const Shape & shape, double amplitude = 0.7) const
  {
    return MakeImageOf<Field>(shape, [amplitude, phase = random.Real(0, 6)](const auto & point) {
      typename Field::PixelType vector;
      for (unsigned int axis = 0; axis < VDimension; ++axis)
      {
        vector[axis] = amplitude * std::sin(0.3 * point[(axis + 1) % VDimension] + 0.1 * point[axis] + phase + axis);
      }
      return vector;
    });
  }

  Random &                random;
  ocl::Coordinates        centre;
  Shape                   fixedShape;
  Shape                   movingShape;
  typename Image::Pointer fixed;
  typename Image::Pointer moving;
};

/** As ANTs runs by default, and as it does with --float. */
using Scene3D = Scene<double, double, 3>;
using Scene2D = Scene<float, float, 2>;
using DoubleScene2D = Scene<double, double, 2>;
} // namespace test

#endif
