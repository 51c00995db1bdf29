// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Resampling.h"
#include "support/Transforms.h"

namespace test
{
namespace
{
using Slice = itk::Image<float, 2>;
using Volume = itk::Image<float, 3>;
using Bytes = itk::Image<unsigned char, 2>;

template <typename TImage>
using SplineInterpolator = itk::BSplineInterpolateImageFunction<TImage>;

/** Only a nearest neighbour's value jumps between two pixels, so only it may differ from ITK's near a tie. */
template <typename TInterpolator>
bool
IsNearestNeighbour(const TInterpolator & interpolator)
{
  const auto * const spline =
    dynamic_cast<const SplineInterpolator<typename TInterpolator::InputImageType> *>(&interpolator);
  return spline && spline->GetSplineOrder() == 0;
}

/** Through an affine or a spline transform, or onto an aligned grid, whose ties must be exact. */
template <typename TInterpolator>
void
SweepInterpolator(int                                                  seeds,
                  const std::function<void(TInterpolator &, Random)> & configure = {},
                  bool                                                 startsAtZero = false)
{
  using Image = typename TInterpolator::InputImageType;
  constexpr unsigned int dimension = Image::ImageDimension;
  Sweep(seeds, [&](Random & random) {
    // ITK's B-spline interpolator reads outside shorter lines.
    Shape shape = RandomShape(random, dimension, 4);
    shape.region.index = startsAtZero ? ocl::Extent{} : shape.region.index;
    const auto                 input = MakeImage<Image>(random, shape);
    const ResampleTwins<Image> twins(input);
    const Random               settings(random.Bits());
    twins.template SetInterpolator<TInterpolator>(
      [&](TInterpolator & interpolator) { configure ? configure(interpolator, settings) : void(); });

    Tolerance tolerance = InterpolationTolerance(Snapshot(*input));
    if (random.OneIn(3))
    {
      std::for_each_n(shape.spacing.begin(), dimension, [&](double & spacing) {
        spacing *= random.Pick({ 0.5, 1.0, 1.5 });
      });
      twins.SetOutputShape(shape);
    }
    else
    {
      using Make = Transforms<double, dimension>;
      const auto transform = random.OneIn(2) ? Make::Spline(random, shape, 3, true)
                                             : typename Make::Pointer(RandomAffine<double, dimension>(random, shape));
      twins.Configure([&](auto & filter) { filter.SetTransform(transform); });
      if (IsNearestNeighbour(*twins.stock->GetInterpolator()))
      {
        tolerance = twins.SparingTies(tolerance, true);
      }
    }
    EXPECT_TRUE(twins.Agree(tolerance, &random));
  });
}

TEST(Interpolators, SplinesOfEveryOrder)
{
  for (unsigned int order = 0; order <= 5; ++order)
  {
    SCOPED_TRACE("order " + std::to_string(order));
    SweepInterpolator<SplineInterpolator<Slice>>(8, [order](auto & spline, Random) { spline.SetSplineOrder(order); });
  }
  SweepInterpolator<SplineInterpolator<Volume>>(12);
  SweepInterpolator<itk::BSplineInterpolateImageFunction<Bytes, double, float>>(6);
}

template <typename TImage,
          unsigned int VRadius,
          template <unsigned int, typename, typename>
          class TWindow,
          typename TBoundary = itk::ZeroFluxNeumannBoundaryCondition<TImage>>
using Sinc = itk::WindowedSincInterpolateImageFunction<TImage, VRadius, TWindow<VRadius, double, double>, TBoundary>;

TEST(Interpolators, SincsWithEveryWindow)
{
  namespace Function = itk::Function;
  SweepInterpolator<Sinc<Slice, 2, Function::CosineWindowFunction>>(5);
  SweepInterpolator<Sinc<Slice, 3, Function::LanczosWindowFunction, itk::ConstantBoundaryCondition<Slice>>>(5);
  SweepInterpolator<Sinc<Slice, 4, Function::WelchWindowFunction>>(5);
  SweepInterpolator<Sinc<Slice, 5, Function::BlackmanWindowFunction>>(5);
  SweepInterpolator<Sinc<Volume, 3, Function::HammingWindowFunction>>(5);
}

/** A deformation that is constant but for its round-off puts every position on a tie, or just beside one. */
template <typename TInterpolator>
void
ExpectAgreementOnTies(const std::function<void(TInterpolator &)> & configure = {})
{
  Random      random(1);
  const Shape shape = ShapeOfSize({ 23, 19 });
  const auto  input = MakeImage<Slice>(random, shape);
  for (const double shift : { 0.5, 1.0, -0.5 })
  {
    const auto transform = Transforms<double, 2>::Spline(random, shape, 3, true);
    auto       parameters = transform->GetParameters();
    parameters.Fill(shift);
    transform->SetParametersByValue(parameters);

    const ResampleTwins<Slice> twins(input);
    twins.SetInterpolator<TInterpolator>(configure);
    twins.Configure([&](auto & filter) {
      filter.SetTransform(transform);
      // Not the border, where round-off would decide what is inside.
      filter.SetOutputStartIndex({ { 1, 1 } });
      filter.SetSize({ { 21, 17 } });
    });
    EXPECT_TRUE(twins.Agree(InterpolationTolerance(Snapshot(*input)))) << "shift " << shift;
  }
}

TEST(Interpolators, SplinesAndSincsAgreeOnTies)
{
  for (unsigned int order = 1; order <= 5; ++order)
  {
    SCOPED_TRACE("order " + std::to_string(order));
    ExpectAgreementOnTies<SplineInterpolator<Slice>>([order](auto & spline) { spline.SetSplineOrder(order); });
  }
  ExpectAgreementOnTies<Sinc<Slice, 2, itk::Function::CosineWindowFunction>>();
  ExpectAgreementOnTies<Sinc<Slice, 4, itk::Function::WelchWindowFunction>>();
}

TEST(Interpolators, Gaussian)
{
  const auto configure = [](auto & gaussian, Random random) {
    gaussian.SetSigma(itk::Vector<double, 3>(random.Pick({ 0.5, 1.0 })).GetDataPointer());
    gaussian.SetAlpha(3);
  };
  SweepInterpolator<itk::GaussianInterpolateImageFunction<Slice>>(12, configure, true);
  SweepInterpolator<itk::GaussianInterpolateImageFunction<Volume>>(4, configure, true);
}

TEST(Interpolators, LabelGaussianKeepsLabels)
{
  using Labels = itk::Image<unsigned int, 3>;
  Sweep(4, [](Random & random) {
    Shape shape = RandomShape(random, 3, 6);
    shape.region.index = {};
    const auto input = MakeImage<Labels>(random, shape);
    std::for_each_n(input->GetBufferPointer(), shape.region.PixelCount(), [](unsigned int & label) {
      label = 576073732 + label % 5;
    });
    const auto                  transform = RandomAffine<double, 3>(random, shape);
    const ResampleTwins<Labels> twins(input);
    twins.Configure([&](auto & filter) { filter.SetTransform(transform); });
    twins.SetInterpolator<itk::LabelImageGaussianInterpolateImageFunction<Labels>>(
      [&](auto & gaussian) { gaussian.SetParameters(shape.spacing.data(), 2); });
    EXPECT_TRUE(twins.Agree(twins.SparingTies({}, true), &random));
  });
}

TEST(Interpolators, AWideLabelGaussianTakesShortLaunches)
{
  // Each pixel could read its window of 4,913 once for each of as many labels: 2^34 operations for 90 pixels.
  using Labels = itk::Image<unsigned int, 3>;
  const auto input = MakeImage<Labels>({ 12, 12, 10 });
  std::for_each_n(input->GetBufferPointer(), 1440, [](unsigned int & label) { label = label % 7 == 0 ? 9 : 4; });
  const ResampleTwins<Labels> twins(input);
  twins.SetInterpolator<itk::LabelImageGaussianInterpolateImageFunction<Labels>>([](auto & gaussian) {
    gaussian.SetParameters(std::array{ 0.5, 0.5, 0.5 }.data(), 16);
  });
  EXPECT_TRUE(twins.Agree());
  EXPECT_GE(itk::OclRuntime::GetStatistics().Launches, 4);
}

TEST(Interpolators, CubicOvershootIsClamped)
{
  const auto step = MakeImage<Bytes>({ 12, 4 });
  for (int index = 0; index < 48; ++index)
  {
    step->GetBufferPointer()[index] = index % 12 < 6 ? 0 : 255;
  }
  const ResampleTwins<Bytes> twins(step);
  twins.SetInterpolator<SplineInterpolator<Bytes>>();
  twins.Configure([](auto & filter) { filter.SetOutputOrigin(std::array{ 0.5, 0.0 }.data()); });
  EXPECT_TRUE(twins.Agree({ 0, 1 }));
  EXPECT_EQ(twins.ours->GetOutput()->GetPixel({ 4, 1 }), 0);
  EXPECT_EQ(twins.ours->GetOutput()->GetPixel({ 6, 1 }), 255);
}

TEST(Interpolators, CubicWithExtrapolator)
{
  Random                     random(1);
  const Shape                shape = ShapeOfSize({ 40, 30 });
  const auto                 input = MakeImage<Slice>(random, shape);
  const auto                 transform = RandomAffine<double, 2>(random, shape);
  const ResampleTwins<Slice> twins(input);
  twins.SetInterpolator<SplineInterpolator<Slice>>();
  twins.Configure([&](auto & filter) {
    filter.SetTransform(transform);
    filter.SetExtrapolator(itk::NearestNeighborExtrapolateImageFunction<Slice, double>::New());
  });
  EXPECT_TRUE(twins.Agree(InterpolationTolerance(Snapshot(*input))));
}

TEST(Interpolators, CoefficientsAreComputedOnce)
{
  using itk::OclRuntime;
  OclRuntime::SetForceSeparateMemory(true);
  const auto                  input = MakeImage<Volume>({ 40, 30, 20 });
  const ResampleTwins<Volume> twins(input);
  twins.SetInterpolator<SplineInterpolator<Volume>>();
  const auto expectWork = [&](std::uint64_t uploads, std::uint64_t launches) {
    OclRuntime::ResetStatistics();
    EXPECT_TRUE(twins.Agree(InterpolationTolerance(Snapshot(*input))));
    EXPECT_EQ(OclRuntime::GetStatistics().Uploads, uploads);
    EXPECT_EQ(OclRuntime::GetStatistics().Downloads, 1);
    EXPECT_EQ(OclRuntime::GetStatistics().Launches, launches);
    EXPECT_LE(OclRuntime::GetStatistics().PeakBytes, 3.2 * 40 * 30 * 20 * sizeof(float));
  };
  // A look for NaN, a prefilter pass for each axis, and the resampling.
  expectWork(1, 5);
  twins.Configure([](auto & filter) { filter.SetOutputOrigin(itk::Point<double, 3>(0.3)); });
  expectWork(0, 1);
  input->SetPixel({ 5, 5, 5 }, 0);
  input->Modified();
  expectWork(1, 5);
}
} // namespace
} // namespace test
