// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Sweeps_h
#define Sweeps_h

#include "support/Compare.h"

#include "itkOclImageSource.h"

namespace test
{
using Floats = itk::Image<float, 3>;
using Bytes = itk::Image<unsigned char, 3>;
using Shorts = itk::Image<short, 2>;

template <typename TOutput, typename TStock>
TStock *
StockOf(itk::OclImageSource<TOutput, TStock> *);

template <typename TOurs>
using TwinsOf = Twins<TOurs, std::remove_pointer_t<decltype(StockOf(std::declval<TOurs *>()))>>;

/** RandomShape(), but seldom so small that it fits the least budget, or so large that the stock filter takes long. */
Shape
MediumShape(Random & random, unsigned int dimension, int shortestSide = 1);

/** Blobs and specks of the values from 0 to the greatest. */
void
FillWithLabels(Random & random, const ocl::Layout & layout, void * pixels, int greatest);

template <typename TImage>
typename TImage::Pointer
MakeLabels(Random & random, const Shape & shape, int greatest)
{
  auto image = MakeImage<TImage>(random, shape);
  FillWithLabels(random, ocl::LayoutOf(*image), image->GetBufferPointer(), greatest);
  return image;
}

/** How a sweep makes its inputs and judges its outputs. */
struct Trial
{
  /** As a share of the output's range. An integer may then be off by one too, on a device without double. */
  double tolerance{ 0 };

  /** Above 0, the input holds labels up to this. */
  int greatestLabel{ 0 };

  int  seeds{ 6 };
  int  shortestSide{ 1 };
  bool requestsParts{ true };
};

Tolerance
ToleranceOf(const Trial & trial, const Snapshot & expected);

/** Calls configure(random, filter, shape) with equal numbers for our filter and the stock one, and compares them.
 * It then calls compare(ours, stock) with both as the stock class. */
template <typename TOurs, typename TConfigure, typename TCompare>
void
SweepFilter(const Trial & trial, const TConfigure & configure, const TCompare & compare)
{
  using Input = typename TOurs::InputImageType;
  Sweep(trial.seeds, [&](Random & random) {
    const Shape          shape = MediumShape(random, Input::ImageDimension, trial.shortestSide);
    const TwinsOf<TOurs> twins(trial.greatestLabel > 0 ? MakeLabels<Input>(random, shape, trial.greatestLabel)
                                                       : MakeImage<Input>(random, shape));
    twins.Configure([&, seed = random.Bits()](auto & filter) {
      Random same(seed);
      configure(same, filter, shape);
    });
    EXPECT_TRUE(twins.Agree(ToleranceOf(trial, twins.UpdateStock()), trial.requestsParts ? &random : nullptr));
    EXPECT_EQ(twins.ours->GetLastExecutionSite(), itk::OclExecutionSite::Device);
    compare(static_cast<decltype(*twins.stock)>(*twins.ours), *twins.stock);
  });
}

template <typename TOurs, typename TConfigure>
void
SweepFilter(const Trial & trial, const TConfigure & configure)
{
  SweepFilter<TOurs>(trial, configure, [](auto &, auto &) {});
}

template <typename TOurs>
void
SweepFilter(const Trial & trial = {})
{
  SweepFilter<TOurs>(trial, [](Random &, auto &, const Shape &) {});
}

template <unsigned int VDimension>
itk::Size<VDimension>
RandomSize(Random & random, int least, int greatest)
{
  itk::Size<VDimension> size;
  std::generate(size.begin(), size.end(), [&] { return random.Integer(least, greatest); });
  return size;
}
} // namespace test

#endif
