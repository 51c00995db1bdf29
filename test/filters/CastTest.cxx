// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"

#include "itkOclCastImageFilter.h"

#include "itkRGBPixel.h"
#include "itkVectorImage.h"

namespace test
{
namespace
{
using itk::Image;
using itk::OclImage;

template <typename TInput, typename TOutput>
using CastTwins = Twins<itk::OclCastImageFilter<TInput, TOutput>, itk::CastImageFilter<TInput, TOutput>>;

template <typename TInput, typename TOutput>
void
SweepCast()
{
  Sweep(12, [](Random & random) {
    const auto input = MakeImage<TInput>(random, RandomShape(random, TInput::ImageDimension));
    EXPECT_TRUE((CastTwins<TInput, TOutput>(input).Agree({}, &random)));
  });
}

TEST(Cast, IntegersToFloating)
{
  SweepCast<Image<short, 3>, OclImage<float, 3>>();
  SweepCast<OclImage<unsigned int, 1>, Image<double, 1>>();
}

TEST(Cast, FloatingToIntegers)
{
  SweepCast<OclImage<float, 3>, Image<int, 3>>();
  SweepCast<Image<double, 2>, Image<long, 2>>();
  SweepCast<Image<double, 2>, Image<bool, 2>>();
}

TEST(Cast, IntegersWrap)
{
  SweepCast<Image<unsigned short, 4>, Image<signed char, 4>>();
  SweepCast<Image<char, 2>, Image<unsigned long, 2>>();
}

TEST(Cast, PixelsWithComponents)
{
  SweepCast<Image<itk::RGBPixel<unsigned char>, 2>, OclImage<itk::Vector<float, 3>, 2>>();
  SweepCast<itk::VectorImage<short, 2>, itk::VectorImage<float, 2>>();
}

TEST(Cast, WideIntegersAreExact)
{
  const auto input = MakeImage<Image<unsigned long, 2>>({ 3, 2 });
  input->SetPixel({ 1, 1 }, 0x7fedcba987654321);
  const CastTwins<Image<unsigned long, 2>, Image<long, 2>> twins(input);
  EXPECT_TRUE(twins.Agree());
  EXPECT_EQ(twins.ours->GetOutput()->GetPixel({ 1, 1 }), 0x7fedcba987654321);
}

TEST(Cast, AddsAxes)
{
  EXPECT_TRUE((CastTwins<Image<char, 2>, Image<int, 3>>(MakeImage<Image<char, 2>>({ 7, 5 })).Agree()));
}

TEST(Cast, InPlaceHandsOverTheBuffer)
{
  const auto        input = MakeImage<Image<int, 3>>({ 7, 5, 3 });
  const Snapshot    before(*input);
  const int * const buffer = input->GetBufferPointer();
  const auto        filter = itk::OclCastImageFilter<Image<int, 3>, Image<int, 3>>::New();
  filter->SetInput(input);
  filter->InPlaceOn();
  filter->Update();
  EXPECT_EQ(filter->GetOutput()->GetBufferPointer(), buffer);
  EXPECT_EQ(input->GetBufferPointer(), nullptr);
  EXPECT_TRUE(Matches(Snapshot(*filter->GetOutput()), before));
}

TEST(Cast, FillsAGraftedOutput)
{
  itk::OclRuntime::SetForceSeparateMemory(true);
  const CastTwins<Image<short, 3>, OclImage<float, 3>> twins(MakeImage<Image<short, 3>>({ 7, 5, 3 }));
  const auto                                           target = MakeImage<Image<float, 3>>({ 7, 5, 3 });
  twins.ours->GraftOutput(target);
  twins.ours->GetOutput()->UpdateOnDevice();
  EXPECT_TRUE(Matches(Snapshot(*target), twins.UpdateStock()));
}
} // namespace
} // namespace test
