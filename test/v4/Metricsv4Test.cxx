// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "v4/Metrics.h"

#include "itkBSplineInterpolateImageFunction.h"
#include "itkBSplineTransform.h"
#include "itkCompositeTransform.h"
#include "itkEuler3DTransform.h"
#include "itkGaussianSmoothingOnUpdateDisplacementFieldTransform.h"
#include "itkLBFGSOptimizerv4.h"
#include "itkTranslationTransform.h"

namespace test
{
namespace
{
using itk::OclRuntime;

enum class Model : std::uint8_t
{
  Linear,
  Spline,
  Field
};

template <typename TScene>
typename TScene::Transform::Pointer
MakeSpline(const TScene & scene)
{
  // Its edges pass through the outer voxels, as in ITK's examples.
  using Spline = itk::BSplineTransform<typename TScene::Value, TScene::Dimension>;
  typename Spline::PhysicalDimensionsType lengths;
  for (unsigned int axis = 0; axis < TScene::Dimension; ++axis)
  {
    lengths[axis] = scene.fixedShape.spacing[axis] * static_cast<double>(scene.fixedShape.region.size[axis] - 1);
  }
  const auto spline = Spline::New();
  spline->SetTransformDomainOrigin(ocl::PointOfPixel(*scene.fixed, scene.fixedShape.region.index));
  spline->SetTransformDomainDirection(scene.fixed->GetDirection());
  spline->SetTransformDomainPhysicalDimensions(lengths);
  spline->SetTransformDomainMeshSize(Spline::MeshSizeType::Filled(2));
  typename Spline::ParametersType coefficients(spline->GetNumberOfParameters());
  std::generate(coefficients.begin(), coefficients.end(), [&scene] { return scene.random.Real(-1.5, 1.5); });
  spline->SetParametersByValue(coefficients);
  return spline.GetPointer();
}

/** Half of the time it is followed by an affine map that is not optimized. */
template <typename TScene>
typename TScene::Transform::Pointer
MakeTransform(const TScene & scene, Model model)
{
  typename TScene::Transform::Pointer transform;
  if (model == Model::Field)
  {
    const auto field =
      itk::GaussianSmoothingOnUpdateDisplacementFieldTransform<typename TScene::Value, TScene::Dimension>::New();
    field->SetDisplacementField(scene.MakeField(scene.fixedShape));
    transform = field;
  }
  else
  {
    transform = model == Model::Spline ? MakeSpline(scene) : scene.MakeAffine().GetPointer();
  }
  if (scene.random.OneIn(2))
  {
    return transform;
  }
  const auto composite = itk::CompositeTransform<typename TScene::Value, TScene::Dimension>::New();
  composite->AddTransform(scene.MakeAffine());
  composite->AddTransform(transform);
  composite->SetOnlyMostRecentTransformToOptimizeOn();
  return composite.GetPointer();
}

template <typename TScene>
struct MetricTwins
{
  using Metric = AnyMetric<TScene>;

  MetricTwins(const TScene & scene, Kind kind, unsigned int variant = 0)
    : ours(MakeMetric<TScene>(kind, true, variant))
    , stock(MakeMetric<TScene>(kind, false, variant))
  {
    this->Configure([&scene](Metric & metric) {
      metric.SetFixedImage(scene.fixed);
      metric.SetMovingImage(scene.moving);
    });
  }

  void
  Configure(const std::function<void(Metric &)> & configure) const
  {
    configure(*ours);
    configure(*stock);
  }

  void
  Start(typename TScene::Transform * transform) const
  {
    this->Configure([transform](Metric & metric) {
      metric.SetMovingTransform(transform);
      metric.Initialize();
    });
  }

  void
  ExpectAgreement() const
  {
    std::array<typename Metric::MeasureType, 2>    values{};
    std::array<typename Metric::DerivativeType, 2> derivatives;
    ours->GetValueAndDerivative(values[0], derivatives[0]);
    stock->GetValueAndDerivative(values[1], derivatives[1]);
    EXPECT_EQ(ours->GetNumberOfValidPoints(), stock->GetNumberOfValidPoints());
    EXPECT_TRUE(AreClose({ values[0] }, { values[1] }));
    EXPECT_TRUE(
      AreClose({ derivatives[0].begin(), derivatives[0].end() }, { derivatives[1].begin(), derivatives[1].end() }));
    EXPECT_TRUE(AreClose({ ours->GetValue(), ours->GetCurrentValue() }, { values[1], values[1] }));
  }

  typename Metric::Pointer ours;
  typename Metric::Pointer stock;
};

template <typename TScene>
void
CompareWithStock(Random & random, Kind kind, Model model)
{
  const TScene              scene(random);
  const MetricTwins<TScene> twins(scene, kind, random.Integer(0, 11));
  const auto                fixedMask = random.OneIn(3) ? nullptr : scene.MakeMask();
  const auto                movingMask = random.OneIn(3) ? nullptr : scene.MakeMask();
  const auto                points = random.OneIn(2) ? nullptr : MakePoints(scene);
  const bool                areVirtual = random.OneIn(2);
  const bool                filtersGradient = random.OneIn(3);
  const auto                fixedTransform = random.OneIn(3) ? scene.MakeAffine() : nullptr;
  SCOPED_TRACE(testing::Message() << TScene::Dimension << "D, model " << int(model) << ", points "
                                  << (points != nullptr) << ", filter " << filtersGradient);
  twins.Configure([&](auto & metric) {
    metric.SetFixedImageMask(fixedMask);
    metric.SetMovingImageMask(movingMask);
    metric.SetUseSampledPointSet(points != nullptr);
    metric.SetUseVirtualSampledPointSet(areVirtual);
    areVirtual ? metric.SetVirtualSampledPointSet(points) : metric.SetFixedSampledPointSet(points);
    metric.SetUseMovingImageGradientFilter(filtersGradient);
    if (fixedTransform)
    {
      metric.SetFixedTransform(fixedTransform);
    }
  });
  twins.Start(MakeTransform(scene, model));
  twins.ExpectAgreement();
}

template <typename TScene2D = Scene2D>
void
SweepMetric(Kind kind)
{
  for (const Model model : { Model::Linear, Model::Spline, Model::Field })
  {
    SweepWhole(4, [kind, model](Random & random) {
      Random other(random.Bits() + 3 * static_cast<std::uint64_t>(kind) + static_cast<std::uint64_t>(model));
      CompareWithStock<Scene3D>(other, kind, model);
      CompareWithStock<TScene2D>(other, kind, model);
    });
  }
}

TEST(Metricsv4, MeanSquares)
{
  SweepMetric(Kind::MeanSquares);
}

TEST(Metricsv4, Correlation)
{
  SweepMetric(Kind::Correlation);
}

TEST(Metricsv4, NeighborhoodCorrelation)
{
  // With float pixels, ITK's own squares lose more than the bound in a window that is nearly flat.
  SweepMetric<DoubleScene2D>(Kind::Neighborhood);
}

TEST(Metricsv4, Mattes)
{
  SweepMetric(Kind::Mattes);
}

class Metricv4 : public testing::Test
{
protected:
  using Metric = AnyMetric<Scene3D>;
  using Mattes = MetricFor<itk::OclMattesMutualInformationImageToImageMetricv4, Scene3D>;

  Random  m_Random{ 7 };
  Scene3D m_Scene{ m_Random };
};

TEST_F(Metricv4, TiesFallAsInItk)
{
  // On one aligned grid, central differences reach the very edge, and whole grey values lie on the edges of bins.
  SweepWhole(6, [](Random & random) {
    Scene3D scene(random);
    scene.fixedShape.direction = Shape().direction;
    scene.moving =
      MakeImageOf<Scene3D::Image>(scene.fixedShape, [](const auto & point) { return TextureAt(point, 1); });
    scene.fixed = MakeImageOf<Scene3D::Image>(scene.fixedShape, [](const auto & point) { return TextureAt(point, 0); });
    const MetricTwins squares(scene, Kind::MeanSquares);
    const auto        field = Scene3D::FieldTransform::New();
    field->SetDisplacementField(scene.MakeField(scene.fixedShape, 0));
    squares.Configure([](Metric & metric) { metric.SetUseMovingImageGradientFilter(false); });
    squares.Start(field);
    squares.ExpectAgreement();

    const int greyValues = 28 * random.Integer(1, 7);
    scene.fixed =
      MakeImageOf<Scene3D::Image>(scene.fixedShape, [&](const auto &) { return random.Integer(0, greyValues); });
    const MetricTwins mattes(scene, Kind::Mattes, 2);
    mattes.Configure([](Metric & metric) {
      metric.SetFixedInterpolator(itk::NearestNeighborInterpolateImageFunction<Scene3D::Image>::New());
    });
    mattes.Start(scene.MakeAffine());
    mattes.ExpectAgreement();
  });
}

TEST_F(Metricv4, MasksOfAShrunkenGridFallAsInItkBehindAZeroField)
{
  Shape shrunken = m_Scene.fixedShape;
  shrunken.region.index = {};
  const ocl::Grid grid = ocl::GridOf(*m_Scene.fixed);
  shrunken.origin = grid.indexToPoint({ 0.5, 0.5, 0.5 });
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    shrunken.spacing[axis] *= 2;
    shrunken.region.size[axis] = 4;
  }
  const auto field = Scene3D::FieldTransform::New();
  field->SetDisplacementField(m_Scene.MakeField(shrunken, 0));
  const auto        mask = m_Scene.MakeMask(m_Scene.fixedShape);
  const MetricTwins twins(m_Scene, Kind::MeanSquares);
  twins.Configure([&](Metric & metric) {
    metric.SetVirtualDomainFromImage(MakeImageOf<Scene3D::Image>(shrunken, [](const auto &) { return 0; }));
    metric.SetMovingImageMask(mask);
  });
  twins.Start(field);
  twins.ExpectAgreement();
}

TEST_F(Metricv4, RefusesPixelsThatAreNotFinite)
{
  for (const double value : { std::nan(""), HUGE_VAL, 1e30, double{ std::numeric_limits<float>::lowest() } })
  {
    m_Scene.moving->GetBufferPointer()[77] = value;
    const MetricTwins twins(m_Scene, Kind::MeanSquares);
    EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Initialize(); }), { "NaN", "Replace them" }));
  }
}

TEST_F(Metricv4, WindowsKeepTheirPrecisionOnALargeOffset)
{
  m_Scene.fixed = MakeImageOf<Scene3D::Image>(
    m_Scene.fixedShape, [](const auto & point) { return 30000 + std::round(TextureAt(point, 0) / 4); });
  const MetricTwins twins(m_Scene, Kind::Neighborhood, 1);
  twins.Start(MakeTransform(m_Scene, Model::Field));
  twins.ExpectAgreement();
}

TEST_F(Metricv4, DerivesSeveralLinearTransformsAndFollowsANonlinearFixedOne)
{
  const auto rigid = itk::Euler3DTransform<double>::New();
  rigid->SetCenter(ocl::ToPoint<double, 3>(m_Scene.centre));
  rigid->SetRotation(0.1, -0.05, 0.2);
  const auto moving = itk::CompositeTransform<double, 3>::New();
  moving->AddTransform(m_Scene.MakeAffine());
  moving->AddTransform(rigid);
  const auto field = Scene3D::FieldTransform::New();
  field->SetDisplacementField(m_Scene.MakeField(m_Scene.movingShape));
  const auto fixed = itk::CompositeTransform<double, 3>::New();
  fixed->AddTransform(field);
  fixed->AddTransform(MakeSpline(m_Scene));

  const MetricTwins twins(m_Scene, Kind::MeanSquares);
  const auto        mask = m_Scene.MakeMask();
  mask->SetObjectToParentTransform(m_Scene.MakeAffine());
  mask->Update();
  twins.Configure([&](Metric & metric) {
    metric.SetFixedTransform(fixed);
    metric.SetMovingImageMask(mask);
    metric.SetVirtualDomainFromImage(m_Scene.moving);
  });
  twins.Start(moving);
  twins.ExpectAgreement();
}

TEST_F(Metricv4, UploadsOnceAndServesAStockOptimizer)
{
  OclRuntime::SetForceSeparateMemory(true);
  m_Scene.moving =
    MakeImageOf<Scene3D::Image>(ShapeAround(m_Random, 3, m_Scene.centre, 24), [](ocl::Coordinates point) {
      point[0] -= 0.9;
      return TextureAt(point, 0);
    });
  const MetricTwins                  twins(m_Scene, Kind::Correlation);
  std::array<std::vector<double>, 2> shifts;
  for (Metric * const metric : { twins.ours, twins.stock })
  {
    metric->SetUseMovingImageGradientFilter(false);
    metric->Initialize();
    const auto shift = itk::TranslationTransform<double, 3>::New();
    metric->SetMovingTransform(shift);
    const auto optimizer = itk::LBFGSOptimizerv4::New();
    optimizer->SetMetric(metric);
    optimizer->SetGradientConvergenceTolerance(1e-3);
    optimizer->SetMaximumNumberOfFunctionEvaluations(12);
    optimizer->StartOptimization();
    shifts[metric == twins.stock].assign(shift->GetParameters().begin(), shift->GetParameters().end());
  }
  EXPECT_EQ(OclRuntime::GetStatistics().Uploads, 2U);
  EXPECT_NEAR(shifts[0][0], 0.9, 0.05);
  EXPECT_TRUE(AreClose(shifts[0], shifts[1], 1e-3));
}

TEST_F(Metricv4, FollowsChangesAfterInitialize)
{
  const MetricTwins twins(m_Scene, Kind::MeanSquares);
  const auto        fixedTransform = m_Scene.MakeAffine();
  twins.Configure([&](Metric & metric) { metric.SetFixedTransform(fixedTransform); });
  twins.Start(MakeSpline(m_Scene));
  twins.ExpectAgreement();

  fixedTransform->SetParameters(m_Scene.MakeAffine()->GetParameters());
  twins.ExpectAgreement();

  const auto mask = m_Scene.MakeMask();
  twins.Configure([&](Metric & metric) { metric.SetFixedImageMask(mask); });
  twins.ExpectAgreement();

  m_Scene.fixed->FillBuffer(3);
  m_Scene.fixed->Modified();
  twins.ExpectAgreement();
}

TEST_F(Metricv4, GivesTheJointDensityAndTheGradientImage)
{
  const MetricTwins twins(m_Scene, Kind::Mattes);
  twins.Start(m_Scene.MakeAffine());
  twins.ExpectAgreement();
  const auto densityOf = [](const Metric & metric) {
    const auto density = dynamic_cast<const Mattes::Superclass::Superclass &>(metric).GetJointPDF();
    return std::vector(density->GetBufferPointer(), density->GetBufferPointer() + density->GetPixelContainer()->Size());
  };
  EXPECT_TRUE(AreClose(densityOf(*twins.ours), densityOf(*twins.stock)));
  EXPECT_EQ(ComponentsOf(twins.ours->GetMovingImageGradientImage()),
            ComponentsOf(twins.stock->GetMovingImageGradientImage()));
}

TEST_F(Metricv4, AnswersAsItkWhenNothingOverlaps)
{
  const auto away = m_Scene.MakeAffine();
  away->SetTranslation(itk::Vector<double, 3>(1000.0));
  for (const Kind kind : { Kind::MeanSquares, Kind::Correlation, Kind::Neighborhood })
  {
    const MetricTwins twins(m_Scene, kind);
    twins.Start(away);
    double                 value = 0;
    Metric::DerivativeType derivative;
    EXPECT_EQ(WarningsOf([&] { twins.ours->GetValueAndDerivative(value, derivative); }).size(), 1U);
    EXPECT_EQ(value, std::numeric_limits<double>::max());
    EXPECT_EQ(derivative.size(), 12U);
    EXPECT_EQ(derivative.inf_norm(), 0);
  }
  const MetricTwins twins(m_Scene, Kind::Mattes);
  twins.Start(away);
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->GetValue(); }), { "All samples map outside moving image buffer" }));
  EXPECT_TRUE(Mentions(ErrorOf([] { Mattes::New()->Initialize(); }), { "FixedImage is not present" }));
}

TEST_F(Metricv4, WhatHasNoDeviceFormIsNamedOrFallsBack)
{
  const auto outer = Scene3D::FieldTransform::New();
  // For a point outside the field, ITK's Jacobian reads past the buffer.
  Shape everywhere = ShapeOfSize({ 9, 9, 9 });
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    everywhere.spacing[axis] = 100;
    everywhere.origin[axis] = m_Scene.centre[axis] - 400;
  }
  outer->SetDisplacementField(m_Scene.MakeField(everywhere));
  const auto composite = itk::CompositeTransform<double, 3>::New();
  composite->AddTransform(outer);
  composite->AddTransform(m_Scene.MakeAffine());
  composite->SetOnlyMostRecentTransformToOptimizeOn();
  const MetricTwins twins(m_Scene, Kind::Mattes);
  twins.Start(composite);
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ExpectAgreement(); }), { "beside what is optimized", "forbidden" }));

  OclRuntime::SetFallback(itk::OclFallback::Warn);
  const auto & ours = dynamic_cast<const Mattes &>(*twins.ours);
  EXPECT_EQ(WarningsOf([&] { twins.ExpectAgreement(); }).size(), 1U);
  EXPECT_EQ(ours.GetLastExecutionSite(), itk::OclExecutionSite::Host);

  twins.Start(m_Scene.MakeAffine());
  EXPECT_EQ(ours.GetLastExecutionSite(), itk::OclExecutionSite::Device);

  twins.Configure(
    [](Metric & metric) { metric.SetMovingInterpolator(itk::BSplineInterpolateImageFunction<Scene3D::Image>::New()); });
  EXPECT_TRUE(Mentions(WarningsOf([&] { twins.Start(m_Scene.MakeAffine()); }).at(0),
                       { "BSplineInterpolateImageFunction", "linear" }));
  twins.ExpectAgreement();
}

TEST_F(Metricv4, KernelsStayInBounds)
{
  const Scene3D scene(m_Random, 4);
  const auto    points = MakePoints(scene);
  for (const auto & [kind, model] : { std::pair(Kind::Mattes, Model::Field),
                                      std::pair(Kind::Neighborhood, Model::Linear),
                                      std::pair(Kind::Correlation, Model::Spline) })
  {
    const MetricTwins twins(scene, kind);
    twins.Configure([&](Metric & metric) {
      metric.SetUseMovingImageGradientFilter(false);
      metric.SetFixedSampledPointSet(points);
      metric.UseSampledPointSetOn();
    });
    twins.Start(MakeTransform(scene, model));
    twins.ExpectAgreement();
  }
}
} // namespace
} // namespace test
