// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Resampling.h"
#include "support/Transforms.h"

#include "itkOclGenericMultiResolutionPyramidImageFilter.h"
#include "itkOclMultiResolutionPyramidImageFilter.h"
#include "itkOclSmoothingRecursiveGaussianImageFilter.h"

// Every kernel, on images small enough for a simulator.

namespace test
{
namespace
{
using Volume = itk::Image<float, 3>;

TEST(SmallCases, RecursiveTiles)
{
  const auto input = MakeImage<Volume>({ 131, 5, 37 });
  const Twins<itk::OclSmoothingRecursiveGaussianImageFilter<Volume>, itk::SmoothingRecursiveGaussianImageFilter<Volume>>
    twins(input);
  for (const itk::SizeValueType bytes : { 400, 32768 })
  {
    twins.ours->SetMaximumLocalBufferSize(bytes);
    EXPECT_TRUE(twins.Agree(SmoothingTolerance(Snapshot(*input))));
  }
}

TEST(SmallCases, PyramidLevels)
{
  const auto input = MakeImage<Volume>({ 19, 3, 10 });
  for (const bool shrinks : { false, true })
  {
    const Twins<itk::OclMultiResolutionPyramidImageFilter<Volume, Volume>,
                itk::MultiResolutionPyramidImageFilter<Volume, Volume>>
      twins(input);
    twins.Configure([shrinks](auto & filter) {
      filter.SetNumberOfLevels(3);
      filter.SetUseShrinkImageFilter(shrinks);
    });
    EXPECT_TRUE(twins.Agree(SmoothingTolerance(Snapshot(*input))));
  }
}

TEST(SmallCases, HalvingRecursion)
{
  const auto input = MakeImage<Volume>({ 4, 37, 6 });
  const auto pyramid = itk::OclGenericMultiResolutionPyramidImageFilter<Volume, Volume>::New();
  pyramid->SetInput(input);
  pyramid->Update();
  const auto smoother = itk::SmoothingRecursiveGaussianImageFilter<Volume>::New();
  smoother->SetInput(input);
  smoother->SetSigma(1);
  const auto resampler = itk::ResampleImageFilter<Volume, Volume>::New();
  resampler->SetInput(smoother->GetOutput());
  resampler->SetOutputParametersFromImage(pyramid->GetOutput(0));
  resampler->Update();
  EXPECT_TRUE(
    Matches(Snapshot(*pyramid->GetOutput(0)), Snapshot(*resampler->GetOutput()), SmoothingTolerance(Snapshot(*input))));
}

TEST(SmallCases, Resampling)
{
  using Make = Transforms<double, 3>;
  Random      random(1);
  const Shape shape = ShapeOfSize({ 17, 5, 11 });
  const auto  input = MakeImage<Volume>(random, shape);
  const auto  chain = Make::Compose(
    { Make::Field(random, shape, true), RandomAffine<double, 3>(random, shape), Make::Spline(random, shape, 3, true) });
  const ResampleTwins<Volume> twins(input);
  for (const auto & transform : { chain, Make::Unknown(false) })
  {
    twins.Configure([&](auto & filter) { filter.SetTransform(transform); });
    EXPECT_TRUE(twins.Agree(twins.SparingTies(InterpolationTolerance(Snapshot(*input)))));
    twins.SetInterpolator<itk::BSplineInterpolateImageFunction<Volume>>();
    EXPECT_TRUE(twins.Agree(InterpolationTolerance(Snapshot(*input))));
  }
}

TEST(SmallCases, InBlocks)
{
  Random                      random(1);
  const Shape                 shape = ShapeOfSize({ 5, 4, 340 });
  const auto                  input = MakeImage<Volume>(random, shape);
  const ResampleTwins<Volume> twins(input);
  Shape                       output = ShapeOfSize({ 2, 2, 85 });
  output.spacing = { 2, 2, 4, 1 };
  twins.SetOutputShape(output);
  twins.Configure(
    [spline = Transforms<double, 3>::Spline(random, shape, 3, true)](auto & filter) { filter.SetTransform(spline); });
  twins.SetInterpolator<itk::BSplineInterpolateImageFunction<Volume>>();
  itk::OclRuntime::SetForceSeparateMemory(true);
  itk::OclRuntime::SetMemoryLimit(ocl::SmallestBudget);
  EXPECT_TRUE(twins.Agree(InterpolationTolerance(Snapshot(*input))));
  EXPECT_GT(itk::OclRuntime::GetStatistics().Uploads, 1);
}
} // namespace
} // namespace test
