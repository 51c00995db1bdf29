// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Resampling.h"

#include "itkRGBPixel.h"
#include "itkVectorImage.h"

namespace test
{
namespace
{
using itk::Image;
using itk::OclImage;
using Volume = Image<float, 3>;

template <typename TImage, typename TReal = double>
using Nearest = itk::NearestNeighborInterpolateImageFunction<TImage, TReal>;

template <typename TInput, typename TOutput = TInput>
void
SweepResample()
{
  constexpr unsigned int dimension = TInput::ImageDimension;
  Sweep(30, [](Random & random) {
    const Shape shape = RandomShape(random, dimension);
    const auto  input = MakeImage<TInput>(random, shape);
    const auto  transform = RandomAffine<double, dimension>(random, shape);
    const bool  isNearest = random.OneIn(2);
    const bool  extrapolates = random.OneIn(4);

    const ResampleTwins<TInput, TOutput> twins(input);
    twins.SetOutputShape(random.OneIn(2) ? shape : RandomShapeOver<dimension>(random, shape));
    if (isNearest)
    {
      twins.template SetInterpolator<Nearest<TInput>>();
    }
    const auto outside = MakeImage<TOutput>(random, {});
    twins.Configure([&](auto & filter) {
      filter.SetTransform(transform);
      filter.SetDefaultPixelValue(outside->GetPixel({}));
      filter.SetExtrapolator(extrapolates ? itk::NearestNeighborExtrapolateImageFunction<TInput, double>::New()
                                          : nullptr);
    });
    const Tolerance tolerance = isNearest ? Tolerance() : InterpolationTolerance(Snapshot(*input));
    EXPECT_TRUE(twins.Agree(twins.SparingTies(tolerance, isNearest || extrapolates), &random));
  });
}

TEST(Resample, FloatingOutput)
{
  SweepResample<Image<double, 1>>();
  SweepResample<OclImage<short, 2>, OclImage<float, 2>>();
  SweepResample<Volume>();
}

TEST(Resample, IntegerOutput)
{
  SweepResample<Image<unsigned int, 2>>();
  SweepResample<Image<float, 4>, Image<unsigned char, 4>>();
}

TEST(Resample, PixelsWithComponents)
{
  SweepResample<Image<itk::RGBPixel<unsigned char>, 2>>();
  SweepResample<itk::VectorImage<float, 2>>();
}

TEST(Resample, AlignedTiesAreExact)
{
  Sweep(60, [](Random & random) {
    Shape shape = RandomShape(random, 3);

    const ResampleTwins<Volume> twins(MakeImage<Volume>(random, shape));
    twins.SetInterpolator<Nearest<Volume>>();
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      const double shift = shape.spacing[axis] * random.Integer(-3, 3) / 2;
      for (unsigned int row = 0; row < 3; ++row)
      {
        shape.origin[row] += shape.direction[row][axis] * shift;
      }
      shape.spacing[axis] *= random.Pick({ 0.5, 1.0, 1.5, 2.0 });
    }
    twins.SetOutputShape(shape);
    EXPECT_TRUE(twins.Agree({}, &random));
  });
}

TEST(Resample, LargeLabelsAreExact)
{
  using Labels = Image<unsigned long, 2>;
  const auto input = MakeImage<Labels>({ 5, 4 });
  input->SetPixel({ 1, 1 }, 576073732);
  input->SetPixel({ 2, 1 }, 0xfedcba9876543211);
  const ResampleTwins<Labels> twins(input);
  twins.SetInterpolator<Nearest<Labels>>();
  twins.ours->Update();
  EXPECT_TRUE(Matches(Snapshot(*twins.ours->GetOutput()), Snapshot(*input)));
}

TEST(Resample, LongLinesKeepTheirPrecision)
{
  const auto                  input = MakeImage<Volume>({ 200000, 2, 1 });
  const ResampleTwins<Volume> twins(input);
  twins.Configure([](auto & filter) { filter.SetOutputSpacing(itk::Vector<double, 3>(0.99973)); });
  EXPECT_TRUE(twins.Agree(twins.SparingTies(InterpolationTolerance(Snapshot(*input)))));
}

TEST(Resample, EveryTurnOfAVolume)
{
  // The work items walk the output in another way for each of these.
  const auto                  input = MakeImage<Volume>({ 41, 37, 35 });
  const ResampleTwins<Volume> twins(input);
  for (const bool imitatesGpu : { false, true })
  {
    itk::OclRuntime::SetForceSeparateMemory(imitatesGpu);
    for (const auto & [axis, angle] :
         { std::pair(0, 1.55), { 1, 0.5 }, { 1, 1.55 }, { 2, 0.2 }, { 2, 0.5 }, { 2, 1.55 } })
    {
      const auto turn = itk::AffineTransform<double, 3>::New();
      turn->SetCenter(itk::Point<double, 3>(std::array{ 20.1, 18.2, 17.3 }));
      turn->Rotate((axis + 1) % 3, (axis + 2) % 3, angle);
      twins.Configure([&](auto & filter) { filter.SetTransform(turn); });
      EXPECT_TRUE(twins.Agree(InterpolationTolerance(Snapshot(*input)))) << angle << " about axis " << axis;
    }
  }
}

TEST(Resample, OutputFarOutsideIsTheDefault)
{
  const ResampleTwins<Volume> twins(MakeImage<Volume>({ 9, 8, 7 }));
  twins.ours->SetDefaultPixelValue(-7);
  for (const double origin : { 1e3, -1e12 })
  {
    twins.ours->SetOutputOrigin(itk::Point<double, 3>(origin));
    twins.ours->Update();
    EXPECT_EQ(Snapshot(*twins.ours->GetOutput()).values, std::vector<long double>(9 * 8 * 7, -7));
  }
}

TEST(Resample, Brain)
{
  const auto                  brain = ReadBrain();
  Random                      random(1);
  const auto                  transform = RandomAffine<double, 3>(random, {});
  const ResampleTwins<Volume> twins(brain);
  twins.Configure([&](auto & filter) { filter.SetTransform(transform); });
  EXPECT_TRUE(twins.Agree(twins.SparingTies(InterpolationTolerance(Snapshot(*brain)))));
}
} // namespace
} // namespace test
