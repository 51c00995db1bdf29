// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"

#include "itkOclShrinkImageFilter.h"

#include "itkRGBAPixel.h"
#include "itkVectorImage.h"

namespace test
{
namespace
{
template <typename TInput, typename TOutput = TInput>
void
SweepShrink()
{
  Sweep(40, [](Random & random) {
    const Shape shape = RandomShape(random, TInput::ImageDimension);
    const Twins<itk::OclShrinkImageFilter<TInput, TOutput>, itk::ShrinkImageFilter<TInput, TOutput>> twins(
      MakeImage<TInput>(random, shape));
    for (unsigned int axis = 0; axis < TInput::ImageDimension; ++axis)
    {
      const int factor = random.Integer(1, 5);
      twins.Configure([&](auto & filter) { filter.SetShrinkFactor(axis, factor); });
    }
    // With a start index, a factor above the length can pick a pixel outside the image.
    if (!ErrorOf([&] { twins.UpdateStock(); }).empty())
    {
      EXPECT_NE(ErrorOf([&] { twins.ours->Update(); }), "");
      return;
    }
    EXPECT_TRUE(twins.Agree({}, &random));
  });
}

TEST(Shrink, Scalars)
{
  SweepShrink<itk::Image<unsigned long, 1>>();
  SweepShrink<itk::OclImage<short, 2>, itk::Image<float, 2>>();
  SweepShrink<itk::Image<float, 3>, itk::OclImage<float, 3>>();
  SweepShrink<itk::Image<unsigned char, 4>>();
}

TEST(Shrink, PixelsWithComponents)
{
  SweepShrink<itk::Image<itk::RGBAPixel<unsigned char>, 2>>();
  SweepShrink<itk::VectorImage<double, 3>>();
}
} // namespace
} // namespace test
