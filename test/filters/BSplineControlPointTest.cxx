// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"

#include "itkOclBSplineControlPointImageFilter.h"

namespace test
{
namespace
{
template <typename TLattice>
using SplineTwins =
  Twins<itk::OclBSplineControlPointImageFilter<TLattice>, itk::BSplineControlPointImageFilter<TLattice>>;

template <typename TLattice>
void
SweepSplines(int seeds, int longestSide)
{
  constexpr unsigned int dimension = TLattice::ImageDimension;
  Sweep(seeds, [&](Random & random) {
    Shape                                    lattice;
    Shape                                    shape = RandomShape(random, dimension);
    itk::FixedArray<unsigned int, dimension> orders;
    itk::FixedArray<unsigned int, dimension> closed;
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      orders[axis] = random.Integer(1, 5);
      closed[axis] = random.OneIn(3);
      lattice.region.size[axis] = orders[axis] + random.Integer(1, 6);
      shape.region.size[axis] = random.Integer(2, longestSide);
    }
    const auto grid = TLattice::New();
    SetShape(*grid, shape);
    const auto                  points = MakeImage<TLattice>(random, lattice);
    const SplineTwins<TLattice> twins(points);
    twins.Configure([&](auto & filter) {
      filter.SetSplineOrder(orders);
      filter.SetCloseDimension(closed);
      filter.SetSize(grid->GetBufferedRegion().GetSize());
      filter.SetOrigin(grid->GetOrigin());
      filter.SetSpacing(grid->GetSpacing());
      filter.SetDirection(grid->GetDirection());
    });
    twins.ours->Update();
    const Snapshot result(*twins.ours->GetOutput());
    EXPECT_EQ(result.layout.region.size, shape.region.size);
    EXPECT_TRUE(Matches(result, twins.UpdateStock(), SmoothingTolerance(Snapshot(*points))));
  });
}

using Scalars = itk::Image<itk::Vector<float, 1>, 3>;

TEST(BSplineControlPoint, AnyOrderOpenOrClosed)
{
  SweepSplines<Scalars>(18, 60);
  SweepSplines<itk::Image<itk::Vector<double, 2>, 2>>(9, 150);
}

TEST(BSplineControlPoint, ThrowsWhereTheStockFilterDoes)
{
  for (const itk::SizeValueType side : { 0, 1 })
  {
    const SplineTwins<Scalars> twins(MakeImage<Scalars>({ 4, 4, 4 }));
    twins.Configure([side](auto & filter) { filter.SetSize({ 5, side, 5 }); });
    EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "at least 2" }));
    EXPECT_TRUE(side == 1 || !ErrorOf([&] { twins.stock->Update(); }).empty());
  }
}
} // namespace
} // namespace test
