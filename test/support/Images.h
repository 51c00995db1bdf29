// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Images_h
#define Images_h

#include "support/Random.h"

#include "itkOclImage.h"

#include <vector>

namespace test
{
namespace ocl = itk::ocl;
using Direction = std::array<ocl::Coordinates, ocl::MaximumDimension>;

struct Shape
{
  ocl::Region      region;
  ocl::Coordinates spacing{ 1, 1, 1, 1 };
  ocl::Coordinates origin{};
  Direction        direction{ ocl::Affine::Identity().matrix };
};

Shape
ShapeOfSize(std::initializer_list<std::int64_t> size);

/** Any sides from the shortest up, primes among them, and any start, spacing, origin and direction. */
Shape
RandomShape(Random & random, unsigned int dimension, int shortestSide = 1);

Direction
RandomRotation(Random & random, unsigned int dimension, double largestAngle);

ocl::Region
RandomPartOf(Random & random, const ocl::Region & whole);

/** Noise with flat stretches. Up to 16 bits it fills the type's range. */
void
FillRandomly(Random & random, const ocl::Layout & layout, void * pixels);

template <unsigned int VDimension>
void
SetShape(itk::ImageBase<VDimension> & image, const Shape & shape)
{
  typename itk::ImageBase<VDimension>::DirectionType direction;
  for (unsigned int row = 0; row < VDimension; ++row)
  {
    std::copy_n(shape.direction[row].begin(), VDimension, direction[row]);
  }
  image.SetRegions(ocl::ToImageRegion<VDimension>(shape.region));
  image.SetSpacing(shape.spacing.data());
  image.SetOrigin(shape.origin.data());
  image.SetDirection(direction);
}

/** The number of components applies to a VectorImage. */
template <typename TImage>
typename TImage::Pointer
MakeImage(Random & random, const Shape & shape, unsigned int components = 3)
{
  auto image = TImage::New();
  SetShape(*image, shape);
  image->SetNumberOfComponentsPerPixel(components);
  image->Allocate();
  FillRandomly(random, ocl::LayoutOf(*image), image->GetBufferPointer());
  return image;
}

/** The same pixels on each call. */
template <typename TImage>
typename TImage::Pointer
MakeImage(std::initializer_list<std::int64_t> size)
{
  Random random(1);
  return MakeImage<TImage>(random, ShapeOfSize(size));
}

/** The ch2 brain of the mricron-data package. */
itk::Image<float, 3>::Pointer
ReadBrain();
} // namespace test

#endif
