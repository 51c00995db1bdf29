// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Resampling.h"
#include "support/Transforms.h"

namespace test
{
namespace
{
using itk::OclExecutionSite;

template <unsigned int VDimension, typename TValue = double>
void
ExpectStockResult(Random &                                               random,
                  const Shape &                                          shape,
                  const itk::Transform<TValue, VDimension, VDimension> * transform,
                  OclExecutionSite                                       site = OclExecutionSite::Device)
{
  using Image = itk::Image<float, VDimension>;
  const auto                                input = MakeImage<Image>(random, shape);
  const ResampleTwins<Image, Image, TValue> twins(input);
  twins.Configure([&](auto & filter) { filter.SetTransform(transform); });
  EXPECT_TRUE(twins.Agree(twins.SparingTies(InterpolationTolerance(Snapshot(*input))), &random));
  EXPECT_EQ(twins.ours->GetLastExecutionSite(), site);
}

template <unsigned int VDimension>
void
SweepSplines(int seeds)
{
  Sweep(seeds, [](Random & random) {
    const Shape shape = RandomShape(random, VDimension);
    const int   order = random.Integer(1, 3);
    ExpectStockResult<VDimension, double>(
      random, shape, Transforms<double, VDimension>::Spline(random, shape, order, random.OneIn(2)));
  });
}

TEST(DeformableResample, Splines)
{
  SweepSplines<2>(40);
  SweepSplines<3>(30);
}

template <unsigned int VDimension>
void
SweepFields()
{
  Sweep(20, [](Random & random) {
    const Shape shape = RandomShape(random, VDimension);
    const Shape grid = random.OneIn(2) ? shape : RandomShapeOver<VDimension>(random, shape);
    ExpectStockResult<VDimension, double>(
      random, shape, Transforms<double, VDimension>::Field(random, grid, !random.OneIn(3)));
  });
}

TEST(DeformableResample, Fields)
{
  SweepFields<2>();
  SweepFields<3>();
}

template <unsigned int VDimension>
void
SweepChains()
{
  Sweep(6, [](Random & random) {
    const Shape shape = RandomShape(random, VDimension, 9);
    ExpectStockResult<VDimension, double>(random, shape, Transforms<double, VDimension>::Chain(random, shape, 2));
  });
}

TEST(DeformableResample, NestedChains)
{
  SweepChains<2>();
  SweepChains<3>();
}

TEST(DeformableResample, FloatTransforms)
{
  using Make = Transforms<float, 3>;
  Random random(1);
  Shape  shape = ShapeOfSize({ 17, 13, 11 });
  shape.spacing = { 1, 2, 3 };
  const auto spline = Make::Spline(random, shape, 3, true);
  ExpectStockResult<3, float>(random, shape, spline);
  ExpectStockResult<3, float>(
    random, shape, Make::Compose({ spline, RandomAffine<float, 3>(random, shape), Make::Field(random, shape, true) }));
}

TEST(DeformableResample, LargeDisplacementsKeepTheirPrecision)
{
  Random      random(1);
  const Shape shape = ShapeOfSize({ 30000, 6 });
  const auto  field = Transforms<double, 2>::Field(random, shape, true);
  auto        parameters = field->GetParameters();
  for (unsigned int index = 0; index < parameters.size(); index += 2)
  {
    parameters[index] += 12345;
  }
  field->SetParameters(parameters);
  const bool hasDouble = itk::OclRuntime::GetDevice().HasDouble;
  ExpectStockResult<2, double>(
    random, shape, field, hasDouble ? OclExecutionSite::Device : OclExecutionSite::DeviceWithHostMapping);
}

TEST(DeformableResample, OtherTransformsAreMappedOnTheHost)
{
  using Make = Transforms<double, 3>;
  Sweep(6, [](Random & random) {
    const Shape shape = RandomShape(random, 3);
    const auto  spline = Make::Spline(random, shape, 3, true);
    ExpectStockResult<3, double>(random, shape, Make::Unknown(false), OclExecutionSite::DeviceWithHostMapping);
    ExpectStockResult<3, double>(
      random, shape, Make::Compose({ Make::Unknown(true), spline }), OclExecutionSite::DeviceWithHostMapping);
  });
  Random random(1);
  ExpectStockResult<3, double>(
    random, ShapeOfSize({ 130, 120, 110 }), Make::Unknown(false), OclExecutionSite::DeviceWithHostMapping);
}

TEST(DeformableResample, IsOneKernel)
{
  using Make = Transforms<double, 3>;
  Random      random(1);
  const Shape shape = ShapeOfSize({ 17, 13, 11 });
  ExpectStockResult<3, double>(random,
                               shape,
                               Make::Compose({ Make::Field(random, shape, true),
                                               RandomAffine<double, 3>(random, shape),
                                               Make::Spline(random, shape, 3, true) }));
  EXPECT_EQ(itk::OclRuntime::GetStatistics().Launches, 1);
}
} // namespace
} // namespace test
