// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Sweeps.h"

#include "itkOclBinaryFillholeImageFilter.h"
#include "itkOclConnectedComponentImageFilter.h"
#include "itkOclHausdorffDistanceImageFilter.h"
#include "itkOclRelabelComponentImageFilter.h"
#include "itkOclSignedMaurerDistanceMapImageFilter.h"

namespace test
{
namespace
{
using Components = itk::Image<unsigned int, 3>;
using FloatSlice = itk::Image<float, 2>;

template <typename TInput, typename TOutput>
void
SweepComponents(int seeds)
{
  const auto configure = [](Random & random, auto & filter, const Shape & shape) {
    filter.SetFullyConnected(random.OneIn(2));
    filter.SetBackgroundValue(static_cast<typename TOutput::PixelType>(random.Pick({ 0, 0, 3, -1 })));
    if (random.OneIn(3))
    {
      filter.SetMaskImage(MakeLabels<TInput>(random, shape, 2));
    }
  };
  SweepFilter<itk::OclConnectedComponentImageFilter<TInput, TOutput>>(
    { 0, 2, seeds }, configure, [](auto & ours, auto & stock) {
      EXPECT_EQ(ours.GetObjectCount(), stock.GetObjectCount());
    });
}

TEST(Shapes, ConnectedComponents)
{
  SweepComponents<Bytes, Components>(30);
  SweepComponents<Shorts, Shorts>(30);
  SweepComponents<itk::Image<unsigned char, 4>, itk::Image<unsigned int, 4>>(6);
}

TEST(Shapes, OneComponentWindsThroughAllBlocks)
{
  const auto snake = MakeImage<Shorts>({ 301, 299 });
  for (itk::IndexValueType pixel = 0; pixel < 301 * 299; ++pixel)
  {
    const auto [y, x] = std::div(pixel, 301L);
    snake->GetBufferPointer()[pixel] = x % 2 == 0 || y == (x % 4 == 1 ? 298 : 0);
  }
  itk::OclRuntime::SetMemoryLimit(ocl::SmallestBudget);
  const TwinsOf<itk::OclConnectedComponentImageFilter<Shorts, Shorts>> twins(snake);
  EXPECT_TRUE(twins.Agree());
  EXPECT_EQ(twins.ours->GetObjectCount(), 1U);
  EXPECT_LE(itk::OclRuntime::GetStatistics().PeakBytes, ocl::SmallestBudget);
}

TEST(Shapes, TooManyComponentsForTheOutput)
{
  const auto specks = MakeImage<Shorts>({ 401, 400 });
  std::generate_n(specks->GetBufferPointer(), 401 * 400, [pixel = 0]() mutable { return pixel++ % 2; });
  const TwinsOf<itk::OclConnectedComponentImageFilter<Shorts, Shorts>> twins(specks);
  EXPECT_NE(ErrorOf([&] { twins.stock->Update(); }), "");
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "80200 objects", "wider type" }));
}

template <typename TInput, typename TOutput>
void
SweepRelabel(int greatestLabel)
{
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    filter.SetMinimumObjectSize(random.Pick({ 0, 2, 30 }));
    filter.SetSortByObjectSize(!random.OneIn(3));
  };
  SweepFilter<itk::OclRelabelComponentImageFilter<TInput, TOutput>>(
    { 0, greatestLabel, 9 }, configure, [](auto & ours, auto & stock) {
      EXPECT_EQ(ours.GetNumberOfObjects(), stock.GetNumberOfObjects());
      EXPECT_EQ(ours.GetOriginalNumberOfObjects(), stock.GetOriginalNumberOfObjects());
      EXPECT_EQ(ours.GetSizeOfObjectsInPixels(), stock.GetSizeOfObjectsInPixels());
      EXPECT_EQ(ours.GetSizeOfObjectsInPhysicalUnits(), stock.GetSizeOfObjectsInPhysicalUnits());
      EXPECT_EQ(ours.GetSizeOfObjectInPixels(1), stock.GetSizeOfObjectInPixels(1));
    });
}

TEST(Shapes, Relabel)
{
  SweepRelabel<Components, Components>(12);
  SweepRelabel<Components, Components>(2000000000);
  SweepRelabel<Shorts, Shorts>(0);
  SweepRelabel<itk::Image<unsigned long, 3>, Components>(3000);
  SweepRelabel<FloatSlice, Shorts>(0);
}

TEST(Shapes, Fillhole)
{
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    filter.SetFullyConnected(random.OneIn(2));
    filter.SetForegroundValue(random.Pick({ 0, 1 }));
  };
  SweepFilter<itk::OclBinaryFillholeImageFilter<Bytes>>({ 0, 1, 12 }, configure);
  SweepFilter<itk::OclBinaryFillholeImageFilter<Shorts>>({ 0, 2, 12 }, configure);
}

TEST(Shapes, DistanceMap)
{
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    filter.SetSquaredDistance(random.OneIn(2));
    filter.SetInsideIsPositive(random.OneIn(2));
    filter.SetUseImageSpacing(!random.OneIn(3));
    filter.SetBackgroundValue(random.Pick({ 0, 0, 1 }));
  };
  SweepFilter<itk::OclSignedMaurerDistanceMapImageFilter<Bytes, Floats>>({ 1e-5, 2, 18 }, configure);
  SweepFilter<itk::OclSignedMaurerDistanceMapImageFilter<Shorts, itk::Image<double, 2>>>({ 1e-12, 2, 12 }, configure);
}

TEST(Shapes, SquaredDistancesInPixelsAreExact)
{
  const auto input = MakeImage<Bytes>({ 67, 45, 23 });
  for (const int objects : { 0, 1, 5 })
  {
    Random random(objects);
    input->FillBuffer(0);
    for (int object = 0; object < objects; ++object)
    {
      input->GetBufferPointer()[random.Integer(0, 67 * 45 * 23 - 1)] = 1;
    }
    const TwinsOf<itk::OclSignedMaurerDistanceMapImageFilter<Bytes, Floats>> twins(input);
    twins.Configure([](auto & filter) { filter.SquaredDistanceOn(); });
    EXPECT_TRUE(twins.Agree());
  }
}

TEST(Shapes, HausdorffDistance)
{
  const auto configure = [](Random & random, auto & filter, const Shape & shape) {
    const auto other = MakeLabels<Floats>(random, shape, 2);
    other->GetBufferPointer()[0] = 1;
    const_cast<Bytes *>(filter.GetInput())->GetBufferPointer()[shape.region.PixelCount() - 1] = 1;
    filter.SetInput2(other);
    filter.SetUseImageSpacing(!random.OneIn(3));
  };
  using Filter = itk::OclHausdorffDistanceImageFilter<Bytes, Floats>;
  SweepFilter<Filter>({ 0, 2, 9 }, configure, [](auto & ours, auto & stock) {
    EXPECT_NEAR(ours.GetHausdorffDistance(), stock.GetHausdorffDistance(), 1e-6 * stock.GetHausdorffDistance());
    EXPECT_NEAR(ours.GetAverageHausdorffDistance(),
                stock.GetAverageHausdorffDistance(),
                1e-6 * stock.GetAverageHausdorffDistance());
  });

  const auto blank = MakeImage<Floats>({ 3, 4, 5 });
  blank->FillBuffer(0);
  const auto filter = Filter::New();
  filter->SetInput1(MakeImage<Bytes>({ 3, 4, 5 }));
  filter->SetInput2(blank);
  EXPECT_TRUE(Mentions(ErrorOf([&] { filter->Update(); }), { "0 everywhere" }));
}

TEST(SmallCases, Components)
{
  Random                                                                  random(3);
  const TwinsOf<itk::OclConnectedComponentImageFilter<Bytes, Components>> twins(
    MakeLabels<Bytes>(random, ShapeOfSize({ 70, 5, 3 }), 1));
  twins.Configure([](auto & filter) { filter.FullyConnectedOn(); });
  EXPECT_TRUE(twins.Agree());
}

TEST(SmallCases, DistancesAndRelabelling)
{
  Random      random(3);
  const Shape shape = ShapeOfSize({ 13, 5, 3 });
  EXPECT_TRUE((TwinsOf<itk::OclSignedMaurerDistanceMapImageFilter<Bytes, Floats>>(MakeLabels<Bytes>(random, shape, 1))
                 .Agree({ 1e-5 })));
  EXPECT_TRUE(
    (TwinsOf<itk::OclRelabelComponentImageFilter<Components, Components>>(MakeImage<Components>(random, shape))
       .Agree()));
}
} // namespace
} // namespace test
