// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"

#include "itkOclBSplineDecompositionImageFilter.h"

namespace test
{
namespace
{
template <typename TInput, typename TOutput>
void
ExpectStockCoefficients(Random & random, const Shape & shape, int order)
{
  const auto input = MakeImage<TInput>(random, shape);
  const Twins<itk::OclBSplineDecompositionImageFilter<TInput, TOutput>,
              itk::BSplineDecompositionImageFilter<TInput, TOutput>>
    twins(input);
  twins.Configure([order](auto & filter) { filter.SetSplineOrder(order); });
  EXPECT_TRUE(twins.Agree(InterpolationTolerance(Snapshot(*input)), &random)) << "order " << order;
}

template <typename TInput, typename TOutput>
void
SweepDecomposition()
{
  Sweep(24, [](Random & random) {
    const Shape shape = RandomShape(random, TInput::ImageDimension);
    ExpectStockCoefficients<TInput, TOutput>(random, shape, random.Integer(0, 5));
  });
}

TEST(BSplineDecomposition, EveryOrder)
{
  SweepDecomposition<itk::Image<float, 1>, itk::Image<double, 1>>();
  SweepDecomposition<itk::OclImage<short, 2>, itk::OclImage<float, 2>>();
  SweepDecomposition<itk::Image<float, 3>, itk::Image<float, 3>>();
  SweepDecomposition<itk::Image<unsigned char, 4>, itk::Image<double, 4>>();
}

TEST(BSplineDecomposition, AnyLineLength)
{
  using Volume = itk::Image<float, 3>;
  Random random(1);
  ExpectStockCoefficients<Volume, Volume>(random, ShapeOfSize({ 100000, 8, 1 }), 3);
  ExpectStockCoefficients<Volume, Volume>(random, ShapeOfSize({ 2, 3, 100000 }), 3);
}

TEST(BSplineDecomposition, EnoughPixelsForTheLongestRuns)
{
  using Volume = itk::Image<float, 3>;
  itk::OclRuntime::SetForceSeparateMemory(true);
  Random     random(1);
  const auto planes = std::max<long>(7 * itk::OclRuntime::GetDevice().ComputeUnits, 75);
  ExpectStockCoefficients<Volume, Volume>(random, ShapeOfSize({ 261, 77, planes }), 3);
}

TEST(SmallCases, LinesOfTwoSegments)
{
  using Plane = itk::Image<float, 2>;
  itk::OclRuntime::SetForceSeparateMemory(true);
  Random random(1);
  ExpectStockCoefficients<Plane, Plane>(random, ShapeOfSize({ 261, 3 }), 3);
}
} // namespace
} // namespace test
