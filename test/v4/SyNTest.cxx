// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "v4/Metrics.h"

#include "itkOclInvertDisplacementFieldImageFilter.h"
#include "itkOclSyNImageRegistrationMethod.h"

#include "itkDisplacementFieldTransformParametersAdaptor.h"

namespace test
{
namespace
{
using itk::OclRuntime;

template <typename TScene>
struct SyNTwins
{
  using Ours =
    itk::OclSyNImageRegistrationMethod<typename TScene::Image, typename TScene::Image, typename TScene::FieldTransform>;
  using Stock = typename Ours::Superclass;
  using Metric = AnyMetric<TScene>;

  /** One iteration at one level, without smoothing. */
  SyNTwins(const TScene & scene, const std::vector<Kind> & kinds, const std::function<void(Metric &)> & configure = {})
  {
    const unsigned int variant = scene.random.Integer(0, 11);
    const bool         isOurMetric = scene.random.OneIn(2);
    this->Configure([&](Stock & method) {
      const auto several = Stock::MultiMetricType::New();
      for (std::size_t number = 0; number < kinds.size(); ++number)
      {
        const auto metric = MakeMetric<TScene>(kinds[number], isOurMetric && &method == ours, variant);
        metric->SetUseFixedImageGradientFilter(false);
        metric->SetUseMovingImageGradientFilter(false);
        if (configure)
        {
          configure(*metric);
        }
        several->AddMetric(metric);
        method.SetMetric(metric);
        method.SetFixedImage(number, scene.fixed);
        method.SetMovingImage(number, scene.moving);
      }
      if (kinds.size() > 1)
      {
        typename Stock::MultiMetricType::WeightsArrayType weights(kinds.size());
        std::iota(weights.begin(), weights.end(), 2);
        several->SetMetricWeights(weights);
        method.SetMetric(several);
      }
      method.SetNumberOfLevels(1);
      method.SetSmoothingSigmasPerLevel(typename Stock::SmoothingSigmasArrayType(1, 0));
    });
    this->SetIterations(1);
  }

  void
  Configure(const std::function<void(Stock &)> & configure) const
  {
    configure(*ours);
    configure(*stock);
  }

  void
  SetIterations(itk::SizeValueType count) const
  {
    this->Configure([count](Stock & method) {
      method.SetNumberOfIterationsPerLevel(
        typename Stock::NumberOfIterationsArrayType(method.GetNumberOfLevels(), count));
    });
  }

  void
  ExpectAgreement(double tolerance = 1e-4) const
  {
    this->Configure([](Stock & method) { method.Update(); });
    EXPECT_TRUE(AreClose({ ours->GetCurrentMetricValue() }, { stock->GetCurrentMetricValue() }, tolerance));
    EXPECT_EQ(ours->GetCurrentIteration(), stock->GetCurrentIteration());
    ExpectSame(*ours->GetFixedToMiddleTransform(), *stock->GetFixedToMiddleTransform(), tolerance);
    ExpectSame(*ours->GetMovingToMiddleTransform(), *stock->GetMovingToMiddleTransform(), tolerance);
    ExpectSame(*ours->GetTransform(), *stock->GetTransform(), tolerance);
  }

  static void
  ExpectSame(const typename TScene::FieldTransform & found,
             const typename TScene::FieldTransform & expected,
             double                                  tolerance)
  {
    EXPECT_TRUE(
      AreClose(ComponentsOf(found.GetDisplacementField()), ComponentsOf(expected.GetDisplacementField()), tolerance));
    EXPECT_TRUE(AreClose(ComponentsOf(found.GetInverseDisplacementField()),
                         ComponentsOf(expected.GetInverseDisplacementField()),
                         tolerance));
  }

  typename Ours::Pointer  ours{ Ours::New() };
  typename Stock::Pointer stock{ Stock::New() };
};

template <typename TScene>
void
CompareIteration(Random & random, const std::vector<Kind> & kinds)
{
  using Stock = typename SyNTwins<TScene>::Stock;
  const TScene scene(random);
  auto         fixedMask = random.OneIn(3) ? nullptr : scene.MakeMask();
  auto         movingMask = random.OneIn(3) ? nullptr : scene.MakeMask();
  if (kinds.front() == Kind::Neighborhood && TScene::Dimension == 2)
  {
    // Where an image is padded with zeros, ITK's value in float is the correlation of its round-off.
    fixedMask = scene.MakeMask(scene.fixedShape);
    movingMask = scene.MakeMask(scene.movingShape);
  }
  const bool filtersGradient = random.OneIn(4);
  const bool resamples = !random.OneIn(4);
  SCOPED_TRACE(testing::Message() << TScene::Dimension << "D, resamples " << resamples << ", filter "
                                  << filtersGradient);
  const SyNTwins twins(scene, kinds, [&](auto & metric) {
    metric.SetFixedImageMask(fixedMask);
    metric.SetMovingImageMask(movingMask);
    metric.SetUseFixedImageGradientFilter(filtersGradient);
    metric.SetUseMovingImageGradientFilter(filtersGradient);
  });

  const auto field = TScene::FieldTransform::New();
  field->SetDisplacementField(scene.MakeField(scene.movingShape));
  const auto initial = Stock::CompositeTransformType::New();
  initial->AddTransform(scene.MakeAffine());
  if (resamples && random.OneIn(3))
  {
    initial->AddTransform(field);
  }
  const auto                           fixedInitial = random.OneIn(2) ? scene.MakeAffine() : nullptr;
  typename Stock::OptimizerWeightsType weights(TScene::Dimension);
  weights.Fill(1);
  weights[1] = random.Pick({ 1.0, 1.0, 0.0, 0.3 });
  const double updateVariance = random.Pick({ 3.0, 1.0, 0.2 });
  const double totalVariance = random.Pick({ 0.0, 0.5, 0.3 });
  const bool   averages = random.OneIn(4);
  twins.Configure([&](Stock & method) {
    method.SetMovingInitialTransform(initial);
    method.SetFixedInitialTransform(fixedInitial);
    method.SetOptimizerWeights(weights);
    method.SetGaussianSmoothingVarianceForTheUpdateField(updateVariance);
    method.SetGaussianSmoothingVarianceForTheTotalField(totalVariance);
    method.SetAverageMidPointGradients(averages);
    method.SetDownsampleImagesForMetricDerivatives(resamples);
    method.SetLearningRate(0.4);
  });
  twins.ExpectAgreement();
}

void
SweepIteration(const std::vector<Kind> & kinds)
{
  SweepWhole(4, [&kinds](Random & random) {
    Random other(random.Bits() + kinds.size() + 5 * static_cast<std::uint64_t>(kinds.front()));
    CompareIteration<Scene3D>(other, kinds);
    CompareIteration<Scene2D>(other, kinds);
  });
}

TEST(SyNIteration, NeighborhoodCorrelation)
{
  SweepIteration({ Kind::Neighborhood });
}

TEST(SyNIteration, MeanSquaresAndDemons)
{
  SweepIteration({ Kind::MeanSquares });
  SweepIteration({ Kind::Demons });
}

TEST(SyNIteration, Mattes)
{
  SweepIteration({ Kind::Mattes });
}

TEST(SyNIteration, WeightedMetrics)
{
  SweepIteration({ Kind::MeanSquares, Kind::Mattes, Kind::Demons });
}

class SyN : public testing::Test
{
protected:
  using Twins = SyNTwins<Scene3D>;
  using Stock = Twins::Stock;

  /** Levels that shrink by 3 and by 1, with an adaptor each. */
  void
  UseTwoLevels(Stock & method) const
  {
    Stock::TransformParametersAdaptorsContainerType adaptors;
    Stock::ShrinkFactorsArrayType                   factors(2);
    for (const unsigned int factor : { 3, 1 })
    {
      const auto shrink = itk::ShrinkImageFilter<Scene3D::Image, Scene3D::Image>::New();
      shrink->SetInput(m_Scene.fixed);
      shrink->SetShrinkFactors(factor);
      shrink->UpdateOutputInformation();
      const auto adaptor = itk::DisplacementFieldTransformParametersAdaptor<Scene3D::FieldTransform>::New();
      adaptor->SetRequiredSize(shrink->GetOutput()->GetLargestPossibleRegion().GetSize());
      adaptor->SetRequiredSpacing(shrink->GetOutput()->GetSpacing());
      adaptor->SetRequiredOrigin(shrink->GetOutput()->GetOrigin());
      adaptor->SetRequiredDirection(shrink->GetOutput()->GetDirection());
      factors[adaptors.size()] = factor;
      adaptors.emplace_back(adaptor);
    }
    method.GetModifiableTransform()->SetDisplacementField(m_Scene.MakeField(m_Scene.fixedShape, 0));
    method.SetNumberOfLevels(2);
    method.SetGaussianSmoothingVarianceForTheUpdateField(0.5);
    method.SetShrinkFactorsPerLevel(factors);
    method.SetTransformParametersAdaptorsPerLevel(adaptors);
  }

  void
  SetUp() override
  {
    // An adaptor's fields start at index 0.
    m_Scene.fixedShape.region.index = {};
    m_Scene.fixed->SetRegions(m_Scene.fixed->GetBufferedRegion().GetSize());
  }

  Random  m_Random{ 4 };
  Scene3D m_Scene{ m_Random, 12 };
};

TEST_F(SyN, SampledMetrics)
{
  const auto points = MakePoints(m_Scene);
  for (const Kind kind : { Kind::Mattes, Kind::Neighborhood })
  {
    const Twins twins(m_Scene, { kind }, [&points](auto & metric) {
      metric.SetVirtualSampledPointSet(points);
      metric.UseSampledPointSetOn();
      metric.UseVirtualSampledPointSetOn();
    });
    twins.ExpectAgreement();
  }
}

TEST_F(SyN, MasksOfAnEvenlyShrunkenGridFallAsInItk)
{
  SweepWhole(3, [](Random & random) {
    const Scene3D scene(random, 12);
    const auto    mask = scene.MakeMask(scene.fixedShape);
    const bool    resamples = !random.OneIn(3);
    const Twins   twins(scene, { Kind::MeanSquares }, [&mask](auto & metric) { metric.SetFixedImageMask(mask); });
    twins.Configure([resamples](Stock & method) {
      method.SetShrinkFactorsPerLevel(Stock::ShrinkFactorsArrayType(1, 2));
      method.SetGaussianSmoothingVarianceForTheUpdateField(0.5);
      method.SetDownsampleImagesForMetricDerivatives(resamples);
    });
    twins.ExpectAgreement();
  });
}

TEST_F(SyN, ConvergesOverLevelsWithTheSameEvents)
{
  OclRuntime::SetForceSeparateMemory(true);
  const auto  mask = m_Scene.MakeMask();
  const Twins twins(m_Scene, { Kind::MeanSquares }, [&mask](auto & metric) { metric.SetFixedImageMask(mask); });
  std::map<const Stock *, std::vector<double>> seen;
  twins.Configure([&](Stock & method) {
    this->UseTwoLevels(method);
    method.SetConvergenceWindowSize(3);
    method.SetConvergenceThreshold(0.02);
    method.AddObserver(itk::IterationEvent(), [&seen, &method](const itk::EventObject &) {
      seen[&method].push_back(method.GetCurrentMetricValue());
      seen[&method].push_back(100.0 * static_cast<double>(method.GetCurrentIteration() + method.GetCurrentLevel()));
    });
  });
  twins.SetIterations(30);
  twins.ExpectAgreement(1e-3);
  EXPECT_TRUE(twins.ours->GetIsConverged());
  EXPECT_TRUE(AreClose(seen[twins.ours], seen[twins.stock]));
  EXPECT_GT(seen[twins.ours].size(), 2 * 8U);

  // For each level: two images, a mask and four fields.
  EXPECT_EQ(OclRuntime::GetStatistics().Uploads, 2 * 7U);
  EXPECT_EQ(OclRuntime::GetStatistics().Downloads, 2 * 4U);
}

TEST_F(SyN, ObserversSeeAndChangeThePresentState)
{
  const Twins                                  twins(m_Scene, { Kind::MeanSquares });
  std::map<const Stock *, std::vector<double>> seen;
  twins.Configure([&](Stock & method) {
    method.AddObserver(itk::IterationEvent(), [&seen, &method](const itk::EventObject &) {
      if (method.GetCurrentIteration() == 2)
      {
        seen[&method] = ComponentsOf(std::as_const(method).GetFixedToMiddleTransform()->GetDisplacementField());
        method.GetModifiableMovingToMiddleTransform()->SetIdentity();
        method.SetLearningRate(0.1);
      }
      if (method.GetCurrentIteration() == 3)
      {
        throw itk::ProcessAborted();
      }
    });
  });
  twins.SetIterations(5);
  twins.Configure([](Stock & method) { EXPECT_THROW(method.Update(), itk::ProcessAborted); });
  EXPECT_TRUE(AreClose(seen[twins.ours], seen[twins.stock]));
  Twins::ExpectSame(*twins.ours->GetMovingToMiddleTransform(), *twins.stock->GetMovingToMiddleTransform(), 1e-4);
}

TEST_F(SyN, GoesOnFromASavedStateAndLeavesItsFieldsAlone)
{
  const Twins twins(m_Scene, { Kind::MeanSquares });
  const auto  saved = m_Scene.MakeField(m_Scene.fixedShape, 0.5);
  const auto  inverse = m_Scene.MakeField(m_Scene.fixedShape, 0.4);
  const auto  before = ComponentsOf(saved.GetPointer());
  twins.Configure([&](Stock & method) {
    const std::array halves{ Scene3D::FieldTransform::New(), Scene3D::FieldTransform::New() };
    for (const auto & half : halves)
    {
      half->SetDisplacementField(half == halves[0] ? saved : inverse);
      half->SetInverseDisplacementField(half == halves[0] ? inverse : saved);
    }
    method.SetFixedToMiddleTransform(halves[0]);
    method.SetMovingToMiddleTransform(halves[1]);
    this->UseTwoLevels(method);
  });
  twins.SetIterations(1);
  twins.ExpectAgreement();
  EXPECT_EQ(ComponentsOf(saved.GetPointer()), before);
}

TEST_F(SyN, GivesTheSameBytesOnEachRun)
{
  std::array<std::vector<double>, 2> fields;
  for (auto & field : fields)
  {
    Random        random(1);
    const Scene3D scene(random);
    const Twins   twins(scene, { Kind::Mattes, Kind::Neighborhood });
    twins.SetIterations(3);
    twins.ours->Update();
    field = ComponentsOf(twins.ours->GetTransform()->GetDisplacementField());
  }
  EXPECT_TRUE(AreClose(fields[0], fields[1], 0));
}

TEST_F(SyN, WhatHasNoDeviceFormIsNamedOrFallsBack)
{
  const Twins other(m_Scene, { Kind::Correlation });
  EXPECT_TRUE(
    Mentions(ErrorOf([&] { other.ours->Update(); }), { "CorrelationImageToImageMetricv4", "no device form in SyN" }));

  // Memory that runs out in the middle of a level.
  OclRuntime::SetFallback(itk::OclFallback::Warn);
  const Twins twins(m_Scene, { Kind::MeanSquares });
  twins.SetIterations(2);
  twins.ours->AddObserver(itk::IterationEvent(),
                          [](const itk::EventObject &) { OclRuntime::SetMemoryLimit(ocl::SmallestBudget); });
  EXPECT_EQ(WarningsOf([&] { twins.ExpectAgreement(1e-12); }).size(), 1U);
  EXPECT_EQ(twins.ours->GetLastExecutionSite(), itk::OclExecutionSite::Host);
}

TEST_F(SyN, AFallBackGoesOnFromWhatAnObserverHasSeen)
{
  OclRuntime::SetFallback(itk::OclFallback::Warn);
  const Twins twins(m_Scene, { Kind::MeanSquares });
  twins.SetIterations(2);
  twins.ours->AddObserver(itk::IterationEvent(), [&](const itk::EventObject &) {
    twins.ours->GetFixedToMiddleTransform();
    OclRuntime::SetMemoryLimit(ocl::SmallestBudget);
  });
  WarningsOf([&] { twins.ExpectAgreement(); });
  EXPECT_EQ(twins.ours->GetLastExecutionSite(), itk::OclExecutionSite::Host);
}

TEST_F(SyN, KernelsStayInBounds)
{
  const Scene3D scene(m_Random, 4);
  const auto    mask = scene.MakeMask();
  const Twins   twins(
    scene, { Kind::Demons, Kind::MeanSquares }, [&mask](auto & metric) { metric.SetMovingImageMask(mask); });
  twins.Configure([](Stock & method) { method.SetGaussianSmoothingVarianceForTheUpdateField(0.3); });
  twins.ExpectAgreement();
}

template <typename TScene>
void
CompareInversion(Random & random)
{
  using Field = typename TScene::Field;
  using Ours = itk::OclInvertDisplacementFieldImageFilter<Field>;
  const TScene scene(random, 12);
  const auto   field = scene.MakeField(scene.fixedShape, random.Real(0.3, 2));
  const auto   estimate = random.OneIn(2) ? scene.MakeField(scene.fixedShape, 0.2) : nullptr;
  const auto   before = estimate ? ComponentsOf(estimate.GetPointer()) : std::vector<double>();
  const int    iterations = random.Pick({ 1, 2, 20 });
  const double tolerance = random.Pick({ 0.1, 0.01 });
  const bool   fixesBoundary = random.OneIn(2);

  const std::array<typename Ours::Stock::Pointer, 2> filters{ Ours::New().GetPointer(), Ours::Stock::New() };
  for (const auto & filter : filters)
  {
    filter->SetInput(field);
    filter->SetInverseFieldInitialEstimate(estimate);
    filter->SetMaximumNumberOfIterations(iterations);
    filter->SetMaxErrorToleranceThreshold(tolerance);
    filter->SetEnforceBoundaryCondition(fixesBoundary);
    filter->Update();
  }
  const auto & [ours, stock] = filters;
  EXPECT_TRUE(AreClose(ComponentsOf(ours->GetOutput()), ComponentsOf(stock->GetOutput())));
  EXPECT_NEAR(ours->GetMaxErrorNorm(), stock->GetMaxErrorNorm(), 1e-4);
  EXPECT_NEAR(ours->GetMeanErrorNorm(), stock->GetMeanErrorNorm(), 1e-4);
  EXPECT_TRUE(!estimate || ComponentsOf(estimate.GetPointer()) == before);
}

TEST(InvertDisplacementField, AgreesWithStock)
{
  SweepWhole(12, [](Random & random) {
    CompareInversion<Scene3D>(random);
    CompareInversion<Scene2D>(random);
  });
}
} // namespace
} // namespace test
