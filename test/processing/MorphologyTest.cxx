// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Sweeps.h"

#include "itkOclBinaryDilateImageFilter.h"
#include "itkOclBinaryErodeImageFilter.h"
#include "itkOclGrayscaleDilateImageFilter.h"
#include "itkOclGrayscaleErodeImageFilter.h"

#include "itkBinaryBallStructuringElement.h"

namespace test
{
namespace
{
/** A small box or cross, or a larger box, ball or scatter, which has no symmetry and may lack its centre. */
template <unsigned int VDimension>
itk::FlatStructuringElement<VDimension>
RandomElement(Random & random)
{
  using Element = itk::FlatStructuringElement<VDimension>;
  if (random.OneIn(3))
  {
    const auto one = itk::Size<VDimension>::Filled(1);
    return random.OneIn(2) ? Element::Box(one) : Element::Cross(one);
  }
  auto radius = RandomSize<VDimension>(random, 0, VDimension == 2 ? 5 : 2);
  radius[random.Integer(0, VDimension - 1)] = random.Integer(2, 3);
  Element element = random.OneIn(3) ? Element::Box(radius) : Element::Ball(radius);
  if (!element.GetDecomposable() && random.OneIn(2))
  {
    std::generate(element.Begin(), element.End(), [&] { return random.OneIn(6); });
    element[0] = true;
  }
  return element;
}

const auto SetBinary = [](Random & random, auto & filter, const Shape &) {
  filter.SetKernel(RandomElement<std::decay_t<decltype(filter)>::InputImageDimension>(random));
  filter.SetForegroundValue(random.Pick({ 0, 1 }));
  filter.SetBackgroundValue(random.Pick({ 2, 7 }));
  if (random.OneIn(2))
  {
    filter.SetBoundaryToForeground(random.OneIn(2));
  }
};

const auto SetGrayscale = [](Random & random, auto & filter, const Shape &) {
  // A piece that is one pixel thick would leave the stock filter's output undefined, as such an image does.
  filter.SetNumberOfWorkUnits(1);
  filter.SetKernel(RandomElement<std::decay_t<decltype(filter)>::InputImageDimension>(random));
  if (random.OneIn(3))
  {
    filter.SetBoundary(100);
  }
};

using Element3 = itk::FlatStructuringElement<3>;
using Element2 = itk::FlatStructuringElement<2>;

TEST(Morphology, Binary)
{
  SweepFilter<itk::OclBinaryDilateImageFilter<Bytes, Bytes, Element3>>({ 0, 2, 12 }, SetBinary);
  SweepFilter<itk::OclBinaryErodeImageFilter<Bytes, Bytes, Element3>>({ 0, 2, 12 }, SetBinary);
  SweepFilter<itk::OclBinaryErodeImageFilter<Shorts, Shorts, Element2>>({ 0, 2, 12 }, SetBinary);
}

TEST(Morphology, WithABallWiderThanAByteCounts)
{
  using Ball = itk::BinaryBallStructuringElement<short, 2>;
  const auto input = MakeImage<Shorts>({ 700, 9 });
  input->FillBuffer(0);
  input->SetPixel({ 300, 2 }, 5);
  Ball ball;
  ball.SetRadius(itk::Size<2>{ { 140, 3 } });
  ball.CreateStructuringElement();
  const TwinsOf<itk::OclBinaryDilateImageFilter<Shorts, Shorts, Ball>> twins(input);
  twins.Configure([&ball](auto & filter) { filter.SetKernel(ball), filter.SetForegroundValue(5); });
  EXPECT_TRUE(twins.Agree());
}

TEST(Morphology, Grayscale)
{
  // With a box, the stock filters leave the output undefined if the image has an axis of one pixel.
  SweepFilter<itk::OclGrayscaleDilateImageFilter<Floats, Floats, Element3>>({ 0, 0, 9, 2 }, SetGrayscale);
  SweepFilter<itk::OclGrayscaleErodeImageFilter<Shorts, Shorts, Element2>>({ 0, 0, 12, 2 }, SetGrayscale);
}

TEST(Morphology, InfinitePixelsStayInfinite)
{
  const auto input = MakeImage<Floats>({ 5, 5, 5 });
  input->FillBuffer(-INFINITY);
  const auto dilation = itk::OclGrayscaleDilateImageFilter<Floats, Floats, itk::FlatStructuringElement<3>>::New();
  dilation->SetInput(input);
  dilation->SetRadius(1);
  dilation->Update();
  EXPECT_EQ(dilation->GetOutput()->GetBufferPointer()[62], -INFINITY);
}

TEST(Morphology, APolygonRunsOnTheDeviceAsAWhole)
{
  const TwinsOf<itk::OclGrayscaleErodeImageFilter<Shorts, Shorts, Element2>> twins(MakeImage<Shorts>({ 31, 22 }));
  twins.Configure([](auto & filter) { filter.SetKernel(Element2::Polygon({ { 5, 5 } }, 4)); });
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "SetAlgorithm", "forbidden" }));
  twins.Configure([](auto & filter) { filter.SetAlgorithm(decltype(filter.GetAlgorithm())::HISTO); });
  EXPECT_TRUE(twins.Agree());
}

TEST(SmallCases, Morphology)
{
  Random     random(1);
  const auto input = MakeLabels<Bytes>(random, ShapeOfSize({ 13, 5, 3 }), 2);
  for (const Element3 & element :
       { Element3::Cross({ { 1, 1, 1 } }), Element3::Ball({ { 2, 2, 1 } }), Element3::Box({ { 2, 0, 1 } }) })
  {
    const TwinsOf<itk::OclBinaryDilateImageFilter<Bytes, Bytes, Element3>> twins(input);
    twins.Configure([&element](auto & filter) { filter.SetKernel(element), filter.SetForegroundValue(1); });
    EXPECT_TRUE(twins.Agree());
  }
}
} // namespace
} // namespace test
