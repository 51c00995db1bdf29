// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Sweeps.h"

#include "itkOclGradientAnisotropicDiffusionImageFilter.h"
#include "itkOclGradientMagnitudeImageFilter.h"
#include "itkOclGradientRecursiveGaussianImageFilter.h"
#include "itkOclMeanImageFilter.h"
#include "itkOclMedianImageFilter.h"
#include "itkOclNeighborhoodOperatorImageFilter.h"

#include "itkPeriodicBoundaryCondition.h"

namespace test
{
namespace
{
using FloatSlice = itk::Image<float, 2>;

/** The small window, for which each shape needs a kernel, or one of any shape beyond it. */
template <unsigned int VDimension>
itk::Size<VDimension>
RandomRadius(Random & random)
{
  auto radius = RandomSize<VDimension>(random, 0, VDimension == 2 ? 4 : 1);
  radius[random.Integer(0, VDimension - 1)] = random.Integer(2, 3);
  return random.OneIn(2) ? radius : itk::Size<VDimension>::Filled(1);
}

const auto SetRandomRadius = [](Random & random, auto & filter, const Shape &) {
  filter.SetRadius(RandomRadius<std::decay_t<decltype(filter)>::InputImageDimension>(random));
};

TEST(Neighborhoods, Mean)
{
  SweepFilter<itk::OclMeanImageFilter<Floats, Floats>>({ 1e-5 }, SetRandomRadius);
  SweepFilter<itk::OclMeanImageFilter<Shorts, Shorts>>({ 0, 0, 9 }, SetRandomRadius);
  SweepFilter<itk::OclMeanImageFilter<Floats, Bytes>>({ 1e-5, 200 }, SetRandomRadius);
  SweepFilter<itk::OclMeanImageFilter<itk::VectorImage<float, 2>, itk::VectorImage<float, 2>>>({ 1e-5 },
                                                                                               SetRandomRadius);
}

TEST(Neighborhoods, Median)
{
  SweepFilter<itk::OclMedianImageFilter<Floats, Floats>>({}, SetRandomRadius);
  SweepFilter<itk::OclMedianImageFilter<Shorts, Shorts>>({ 0, 0, 9 }, SetRandomRadius);
  SweepFilter<itk::OclMedianImageFilter<Shorts, Shorts>>({ 0, 3 }, SetRandomRadius);
}

TEST(Neighborhoods, MedianEndsOnAnyValues)
{
  const auto input = MakeImage<Floats>({ 9, 8, 7 });
  Random     random(1);
  std::generate_n(input->GetBufferPointer(), 9 * 8 * 7, [&] {
    return random.Pick({ INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 0.0F, 1.0F });
  });
  const TwinsOf<itk::OclMedianImageFilter<Floats, Floats>> twins(input);
  twins.Configure([](auto & filter) { filter.SetRadius(2); });
  EXPECT_TRUE(twins.Agree());

  std::fill_n(input->GetBufferPointer(), 9 * 8 * 4, NAN);
  input->Modified();
  twins.ours->Update();
  EXPECT_TRUE(std::isnan(twins.ours->GetOutput()->GetPixel({ 0, 0, 0 })));
}

template <typename TImage>
void
SweepOperator()
{
  constexpr unsigned int                 dimension = TImage::ImageDimension;
  itk::ConstantBoundaryCondition<TImage> constant;
  constant.SetConstant(1234);
  SweepFilter<itk::OclNeighborhoodOperatorImageFilter<TImage, TImage, double>>(
    { 1e-5, 0, 9 }, [&](Random & random, auto & filter, const Shape &) {
      auto radius = RandomRadius<dimension>(random);
      if (random.OneIn(4))
      {
        radius.Fill(0);
        radius[random.Integer(0, dimension - 1)] = 2;
      }
      itk::Neighborhood<double, dimension> weights;
      weights.SetRadius(radius);
      std::generate(weights.Begin(), weights.End(), [&] { return random.Real(-1, 1) / weights.Size(); });
      filter.SetOperator(weights);
      if (random.OneIn(3))
      {
        filter.OverrideBoundaryCondition(&constant);
      }
    });
}

TEST(Neighborhoods, Operator)
{
  SweepOperator<Floats>();
  SweepOperator<Shorts>();

  itk::PeriodicBoundaryCondition<Floats> periodic;
  const auto filter = itk::OclNeighborhoodOperatorImageFilter<Floats, Floats, double>::New();
  filter->SetInput(MakeImage<Floats>({ 3, 4, 5 }));
  filter->OverrideBoundaryCondition(&periodic);
  EXPECT_TRUE(Mentions(ErrorOf([&] { filter->Update(); }), { "boundary condition", "forbidden" }));
}

TEST(Neighborhoods, GradientMagnitude)
{
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    filter.SetUseImageSpacing(!random.OneIn(3));
  };
  SweepFilter<itk::OclGradientMagnitudeImageFilter<Floats, Floats>>({ 1e-6 }, configure);
  SweepFilter<itk::OclGradientMagnitudeImageFilter<Shorts, FloatSlice>>({ 1e-6 }, configure);
  SweepFilter<itk::OclGradientMagnitudeImageFilter<Shorts, Shorts>>({ 1e-6, 3000 }, configure);
}

TEST(Neighborhoods, GradientRecursiveGaussian)
{
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    auto sigmas = filter.GetSigmaArray();
    std::generate(sigmas.begin(), sigmas.end(), [&] { return random.Real(1, 1.19); });
    filter.SetSigmaArray(sigmas);
    filter.SetNormalizeAcrossScale(random.OneIn(2));
    filter.SetUseImageDirection(!random.OneIn(3));
  };
  SweepFilter<itk::OclGradientRecursiveGaussianImageFilter<Floats, itk::Image<itk::CovariantVector<float, 3>, 3>>>(
    { 1e-4, 0, 6, 4 }, configure);
  SweepFilter<itk::OclGradientRecursiveGaussianImageFilter<Shorts>>({ 1e-4, 0, 3, 4 }, configure);
}

TEST(Neighborhoods, AnisotropicDiffusion)
{
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    filter.SetNumberOfIterations(random.Integer(0, 3));
    filter.SetTimeStep(0.018);
    filter.SetConductanceParameter(random.Real(0.5, 3));
    filter.SetConductanceScalingUpdateInterval(random.Integer(1, 2));
    filter.SetUseImageSpacing(!random.OneIn(3));
    if (random.OneIn(4))
    {
      filter.SetFixedAverageGradientMagnitude(9000);
    }
  };
  const auto compare = [](auto & ours, auto & stock) {
    EXPECT_EQ(ours.GetElapsedIterations(), stock.GetElapsedIterations());
  };
  // The stock filter, too, takes a requested region for the whole image.
  SweepFilter<itk::OclGradientAnisotropicDiffusionImageFilter<Floats, Floats>>(
    { 1e-6, 0, 6, 3, false }, configure, compare);
  SweepFilter<itk::OclGradientAnisotropicDiffusionImageFilter<Shorts, FloatSlice>>(
    { 1e-6, 0, 6, 3, false }, configure, compare);
}

TEST(Neighborhoods, AnisotropicDiffusionWarnsAndTellsItsObservers)
{
  const TwinsOf<itk::OclGradientAnisotropicDiffusionImageFilter<Floats, Floats>> twins(MakeImage<Floats>({ 9, 8, 7 }));
  std::vector<Snapshot>                                                          seen;
  twins.Configure([&seen](auto & filter) {
    filter.SetNumberOfIterations(9);
    filter.SetTimeStep(0.07);
    filter.AddObserver(itk::IterationEvent(), [&seen, &filter](const itk::EventObject &) {
      seen.emplace_back(*filter.GetOutput());
      filter.SetNumberOfIterations(2);
    });
  });
  for (itk::ProcessObject * const filter : std::initializer_list<itk::ProcessObject *>{ twins.ours, twins.stock })
  {
    EXPECT_TRUE(Mentions(WarningsOf([&] { filter->Update(); }).at(0), { "unstable" }));
  }
  ASSERT_EQ(seen.size(), 4U);
  EXPECT_TRUE(Matches(seen[0], seen[2], { 0.1 }));
  EXPECT_TRUE(Matches(seen[1], seen[3], { 0.1 }));
}

TEST(SmallCases, Neighborhoods)
{
  const auto input = MakeImage<Floats>({ 13, 5, 3 });
  for (const int radius : { 1, 2 })
  {
    const TwinsOf<itk::OclMedianImageFilter<Floats, Floats>> twins(input);
    twins.Configure([radius](auto & filter) { filter.SetRadius(itk::Size<3>{ { 1U * radius, 1, 0 } }); });
    EXPECT_TRUE(twins.Agree());
  }
  EXPECT_TRUE((TwinsOf<itk::OclMeanImageFilter<Floats, Floats>>(input).Agree({ 0.1 })));
  EXPECT_TRUE((TwinsOf<itk::OclGradientMagnitudeImageFilter<Floats, Floats>>(input).Agree({ 0.1 })));
}
} // namespace
} // namespace test
