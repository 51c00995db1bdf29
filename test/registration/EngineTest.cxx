// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Phantom.h"

#include "registration/Registration.h"
#include "registration/metrics/BendingEnergy.h"
#include "registration/metrics/Correlation.h"
#include "registration/metrics/MeanSquares.h"
#include "registration/metrics/MutualInformation.h"
#include "registration/optimizers/GradientDescent.h"
#include "registration/optimizers/QuasiNewton.h"
#include "registration/transforms/BSpline.h"
#include "registration/transforms/Linear.h"

#include "itkEuler2DTransform.h"

// The engine, driven by typed options alone.

namespace test::registration
{
namespace
{
namespace reg = ocl::reg;

const PointMap trueMap = Similarity(0.1, 1, { 3, -2.5 });

reg::LevelOptions
DescentOn(const reg::Metric & metric, int iterations = 150)
{
  reg::AdaptiveDescentOptions descent;
  descent.iterations = iterations;
  descent.averagedShare = 0.5;
  return { { { metric } }, reg::AdaptiveDescent(descent) };
}

/** The options that the error blames. */
std::vector<reg::Option>
BlameOf(const std::function<void()> & action, const std::string & cause)
{
  try
  {
    action();
  }
  catch (const reg::OptionError & error)
  {
    EXPECT_TRUE(Mentions(error.GetDescription(), { cause }));
    return error.options;
  }
  ADD_FAILURE() << "There was no error about " << cause;
  return {};
}

/** The shift with which a translation starts. */
std::vector<double>
StartOf(const reg::Inputs & inputs, const reg::LinearOptions & options)
{
  return reg::Registration(inputs)
    .Run({ reg::TranslationTransform(options), { DescentOn(reg::MutualInformation({}), 0) } })
    .parameters;
}

Coordinates
CentreOfGravityOf(const Picture & image, const std::function<double(const Coordinates &, double)> & weigh)
{
  long double mass = 0;
  long double x = 0;
  long double y = 0;
  for (std::size_t pixel = 0; pixel < image.pixels.size(); ++pixel)
  {
    const Coordinates point = image.PointOf(pixel);
    const long double weight = weigh(point, image.pixels[pixel]);
    mass += weight;
    x += weight * point[0];
    y += weight * point[1];
  }
  return { static_cast<double>(x / mass), static_cast<double>(y / mass) };
}
} // namespace

TEST(Engine, FindsARigidMapFromTypedOptions)
{
  struct Counter : reg::StageObserver
  {
    void
    NoteIteration(const reg::Iteration &, const ResultReader &) override
    {
      ++iterations;
    }
    int iterations{};
  } counter;

  const Pair                 pair(2, trueMap);
  const reg::LevelOptions    level = DescentOn(reg::MutualInformation({}));
  const reg::TransformResult found =
    reg::Registration({ { pair.fixed }, { pair.moving } }).Run({ reg::EulerTransform({}), { level, level } }, &counter);
  EXPECT_EQ(counter.iterations, 300);

  ASSERT_EQ(found.parameters.size(), 3);
  const auto euler = itk::Euler2DTransform<double>::New();
  euler->SetCenter(itk::Point<double, 2>(found.centre.value_or(Coordinates{ NAN }).data()));
  euler->SetAngle(found.parameters[0]);
  euler->SetTranslation(itk::Vector<double, 2>(&found.parameters[1]));
  EXPECT_LT(pair.ErrorOf(*euler), 0.1);
}

void
ExpectSameResultWhenFused(const Pair &                                pair,
                          reg::StageOptions                           stage,
                          const std::vector<ocl::RegistrationImage> & fixedMasks = {})
{
  const auto run = [&](bool fuses) {
    stage.fusesIterations = fuses;
    OclRuntime::ResetStatistics();
    return reg::Registration({ { pair.fixed }, { pair.moving }, fixedMasks }).Run(stage).parameters;
  };
  const std::vector<double> expected = run(false);
  const std::uint64_t       launches = OclRuntime::GetStatistics().Launches;
  EXPECT_EQ(run(true), expected);
  EXPECT_LT(OclRuntime::GetStatistics().Launches, launches - 3 * stage.levels.front().optimizer.iterations + 20);
}

TEST(Engine, FusedIterationsGiveTheSameResultInFewLaunches)
{
  ExpectSameResultWhenFused(
    Pair(3, trueMap),
    { reg::BSplineTransform({ { { { 20, 20, 20 } } } }), { DescentOn(reg::MutualInformation({}), 321) } });
}

TEST(Engine, FusedIterationsTakeAShortLastBatch)
{
  reg::LevelOptions level = DescentOn(reg::MutualInformation({}), 40);
  level.terms.front().sampler.count = 1001;
  ExpectSameResultWhenFused(Pair(2, trueMap), { reg::EulerTransform({}), { level } });
}

TEST(Engine, FusedIterationsTakeOtherMetricsAndARegionInAMask)
{
  const Pair pair(2, trueMap);
  Picture    mask = pair.fixed;
  mask.Fill([](const Coordinates & point) { return point[0] < 10; });
  for (const reg::Metric & metric : { reg::MeanSquares(), reg::Correlation() })
  {
    reg::LevelOptions level = DescentOn(metric, 40);
    level.terms.front().sampler.regionSize = Coordinates{ 30, 30 };
    ExpectSameResultWhenFused(pair, { reg::BSplineTransform({ { { { 30, 25 } } } }), { level } }, { mask });
  }
}

/** PoCL takes minutes to compile the fused kernel for groups of several items, so only Oclgrind and GPUs run those. */
TEST(Engine, KernelsStayInBounds)
{
  Picture fixed({ 7, 6 }, { 6, 6 });
  Picture moving({ 8, 6 }, { 6, 7 }, -0.2);
  fixed.Fill(Phantom);
  moving.Fill(Phantom);
  reg::DescentOptions descent;
  descent.iterations = 3;
  descent.gains.a = 1;
  reg::MutualInformationOptions histogram;
  histogram.fixed.bins = histogram.moving.bins = 6;
  reg::StageOptions stage{ reg::BSplineTransform({ { { { 30, 25 } } } }),
                           { { { { reg::MutualInformation(histogram) } }, reg::StandardDescent(descent) } } };
  stage.levels.front().terms.front().sampler.count = 20;
  stage.fusesIterations = true;
  const std::vector<double> parameters = reg::Registration({ { fixed }, { moving } }).Run(stage).parameters;
  EXPECT_NE(parameters, std::vector<double>(parameters.size()));
}

TEST(Engine, GivesWhatTheSameKeysGive)
{
  const Pair       pair(2, trueMap);
  reg::TermOptions correlation{ reg::Correlation() };
  correlation.sampler.kind = reg::SamplerOptions::Kind::Lattice;
  reg::TermOptions bending = correlation;
  bending.metric = reg::BendingEnergy();
  bending.weight = 5;
  const reg::LevelOptions    level{ { correlation, bending }, reg::QuasiNewton({ 10 }) };
  const reg::TransformResult found = reg::Registration({ { pair.fixed }, { pair.moving } })
                                       .Run({ reg::BSplineTransform({ { { { 30, 25 } } } }), { level } });

  EXPECT_NE(found.parameters, std::vector<double>(found.parameters.size()));
  EXPECT_EQ(found.parameters, ParametersOf(pair.Request({ OclParameterMap::Parse(R"(
    (Registration MultiMetricMultiResolutionRegistration) (NumberOfResolutions 1) (ImageSampler Full)
    (Metric AdvancedNormalizedCorrelation TransformBendingEnergyPenalty) (Metric0Weight 1) (Metric1Weight 5)
    (Optimizer QuasiNewtonLBFGS) (MaximumNumberOfIterations 10)
    (Transform BSplineTransform) (FinalGridSpacingInPhysicalUnits 30 25))") })));
}

TEST(Engine, RefusesUnusableOptions)
{
  const Pair        pair(2, trueMap);
  const reg::Inputs inputs{ { pair.fixed }, { pair.moving } };
  using Change = void (*)(reg::StageOptions &);
  const std::pair<Change, const char *> cases[]{
    { [](auto & stage) { stage.transform = {}; }, "no transform" },
    { [](auto & stage) { stage.levels.clear(); }, "number of levels" },
    { [](auto & stage) { stage.levels[0].optimizer = {}; }, "no optimizer" },
    { [](auto & stage) { stage.levels[0].terms.clear(); }, "one for each" },
    { [](auto & stage) { stage.levels[0].terms[0].metric = {}; }, "no metric" },
    { [](auto & stage) { stage.levels[0].terms[0].weight = NAN; }, "weight" },
    { [](auto & stage) { stage.levels[0].terms[0].sampler.count = 0; }, "number of samples" },
    { [](auto & stage) { stage.levels[0].terms[0].sampler.steps[1] = 0; }, "step" },
    { [](auto & stage) { stage.levels[0].terms[0].moving.splineOrder = 6; }, "from 0 to 5" },
    { [](auto & stage) { stage.levels[0].terms[0].fixed.pyramid.factors.resize(2); }, "2 rows" },
    { [](auto & stage) { stage.transform = reg::BSplineTransform({}); }, "each of the 1 levels" },
    { [](auto & stage) {
       stage.transform = reg::BSplineTransform({ { { { 8, 0 } } } });
     },
      "spacing" },
    { [](auto & stage) {
       stage.transform = reg::BSplineTransform({ { { { 8, 8 }, 99 } } });
     },
      "passive edge" },
    { [](auto &) {
       reg::MutualInformation({ { 0, 513 } });
     },
      "from 4 to 512" }
  };
  for (const auto & row : cases)
  {
    reg::StageOptions stage{ reg::EulerTransform({}), { DescentOn(reg::Correlation()) } };
    BlameOf(
      [&] {
        row.first(stage);
        reg::Registration::Check(stage, inputs);
      },
      row.second);
  }
  EXPECT_EQ(OclRuntime::GetStatistics().Launches, 0);
}

TEST(Engine, AFailureBlamesOptions)
{
  Pair pair(2, trueMap);
  pair.moving.Shift({ 1000, 0 });
  reg::LinearOptions options;
  options.alignsCentres = false;
  const auto run = [&] {
    reg::Registration({ { pair.fixed }, { pair.moving } })
      .Run({ reg::EulerTransform(options), { DescentOn(reg::MutualInformation({})) } });
  };
  EXPECT_EQ(BlameOf(run, "Align their centres"),
            std::vector({ reg::Option::AlignsCentres, reg::Option::LeastValidShare }));
}

TEST(Engine, TheCentreOfGravityIsExact)
{
  // The images have so many pixels that a lattice of 10,000 would miss most.
  Picture fixed({ 400, 300 }, { 0.2, 0.25 }, 0.3);
  Picture moving({ 350, 380 }, { 0.2, 0.2 }, -0.2);
  fixed.Fill([](const Coordinates & point) { return Phantom(trueMap(point)); });
  moving.Fill(Phantom);
  fixed.pixels[401] = 1e6;

  // A mask on a coarser grid, whose edge passes through no pixel's centre.
  Picture mask({ 2, 1 }, { 500, 500 });
  mask.Shift({ 7.00123, 0 }).pixels[0] = 1;

  for (const bool isSeparate : { false, true })
  {
    OclRuntime::SetForceSeparateMemory(isSeparate);
    for (const int variant : { 0, 1, 2 })
    {
      reg::LinearOptions options{ reg::LinearOptions::CentreMethod::Gravity };
      reg::Inputs        inputs{ { fixed }, { moving } };
      inputs.replacesOutliers = false;
      options.gravityThreshold = variant == 2 ? std::optional(90.0) : std::nullopt;
      inputs.fixedMasks = inputs.movingMasks = std::vector<ocl::RegistrationImage>(variant > 0, mask);
      const auto weigh = [variant](const Coordinates & point, double value) {
        return variant > 0 && point[0] > 7.00123 ? 0 : variant == 2 ? value >= 90 : value;
      };
      const std::vector<double> shift = StartOf(inputs, options);
      for (const int axis : { 0, 1 })
      {
        EXPECT_NEAR(shift[axis], CentreOfGravityOf(moving, weigh)[axis] - CentreOfGravityOf(fixed, weigh)[axis], 1e-9)
          << variant;
      }
    }
  }
}

TEST(Engine, TheGeometricalCentreIsThatOfTheMasksBox)
{
  Picture image({ 40, 30 }, { 1, 1 });
  Picture mask = image;
  image.Fill(Phantom);
  mask.pixels[40 * 3 + 5] = mask.pixels[40 * 20 + 9] = 1;
  EXPECT_EQ(StartOf({ { image }, { image }, { mask } }, {}), std::vector({ 19.5 - 7, 14.5 - 11.5 }));
}
} // namespace test::registration
