// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Reference.h"

#include <numeric>
#include <random>

namespace test::registration
{
namespace
{
constexpr const char * Mattes = "AdvancedMattesMutualInformation";
constexpr const char * Squares = "AdvancedMeanSquares";
constexpr const char * Correlation = "AdvancedNormalizedCorrelation";
constexpr const char * Bending = "TransformBendingEnergyPenalty";

/** Two levels on the same pixels take one step of a set length each. The first, along mean squares if the metric
 * is flat at the start, leaves the identity. The second shows the metric's value and gradient there. */
class Derivation
{
public:
  Derivation(std::string         metric,
             const std::string & transform,
             unsigned int        dimension,
             const std::string & entries = "")
    : m_Metric(std::move(metric))
    , m_Fixed(dimension == 2 ? Picture({ 25, 21 }, { 2, 2.2 }, 0.3) : Picture({ 13, 11, 9 }, { 3.5, 4, 4.5 }, 0.3))
    , m_Moving(dimension == 2 ? Picture({ 24, 26 }, { 1.9, 1.7 }, -0.2)
                              : Picture({ 14, 15, 12 }, { 3.1, 2.9, 3.3 }, -0.2))
  {
    const PointMap truth = Similarity(0.15, 1.05, { 2, -1.5, dimension == 3 ? 1.0 : 0.0 });
    m_Fixed.Fill([&](const Coordinates & point) { return Phantom(truth(point)); });
    m_Moving.Fill(Phantom);
    request.fixed = { m_Fixed };
    request.moving = { m_Moving };
    for (std::size_t pixel = 0; pixel < m_Fixed.pixels.size(); pixel += 37)
    {
      const Coordinates from = m_Fixed.PointOf(pixel);
      const Coordinates to = truth(from);
      request.fixedPoints.Points.emplace_back(from.begin(), from.begin() + dimension);
      request.movingPoints.Points.emplace_back(to.begin(), to.begin() + dimension);
    }

    const bool      isSpline = transform == "BSplineTransform";
    OclParameterMap map = Stage("affine",
                                R"((Optimizer "RegularStepGradientDescent") (MaximumNumberOfIterations 1)
      (MinimumStepLength 0) (MinimumGradientMagnitude 0) (ImageSampler "Grid") (Interpolator "BSplineInterpolator")
      (ImagePyramidSchedule 0 0 0 0 0 0) (AutomaticScalesEstimation "false") (Scales 40) (CenterOfRotationPoint 3 -2 1)
      (AutomaticTransformInitialization "false") (FinalGridSpacingInPhysicalUnits 17) (GridSpacingSchedule 1 1))" +
                                  entries);
    map.Set("Transform", { transform });
    map.Set("MaximumStepLength", { isSpline ? "6" : "0.5" });
    map.Set("Metric", { m_Metric });
    if (transform == "SimilarityTransform")
    {
      map.SetNumbers("Scales", ScalesOf(map, dimension == 2 ? 4 : 7));
    }
    if (transform == "AffineDTITransform" || transform == "AffineLogTransform")
    {
      map.SetNumbers("Scales", ScalesOf(map, dimension == 3 ? 12 : transform == "AffineDTITransform" ? 7 : 6));
    }
    if (m_Metric == Bending)
    {
      map.Set("Registration", { "MultiMetricMultiResolutionRegistration" });
      map.Set("Metric", { Squares, m_Metric });
      map.Set("Metric0Weight", { "1", "0" });
      map.Set("Metric1Weight", { "0", "1" });
    }
    request.maps = { map };
  }

  void
  Check() const
  {
    SCOPED_TRACE(request.maps.back().Format() + std::to_string(m_Fixed.dimension) + 'D');
    ocl::Registrar               registrar(request);
    std::vector<OclParameterMap> ends;
    registrar.Run([&](ocl::Registrar::Event event) {
      if (event == ocl::Registrar::Event::LevelEnd)
      {
        ends.push_back(registrar.GetCurrentTransformMap());
      }
    });
    const ocl::RegistrationStatus & status = registrar.GetStatus();
    const OclParameterMap &         middle = ends[ends.size() - 2];
    const std::vector<double>       start = middle.GetNumbers("TransformParameters");
    const auto                      valueAt = [&](const std::vector<double> & direction, double distance) {
      std::vector<double> parameters = start;
      for (std::size_t p = 0; p < direction.size(); ++p)
      {
        parameters[p] += distance * direction[p];
      }
      std::vector<OclParameterMap> maps = registrar.GetTransformMaps();
      maps.back() = middle;
      maps.back().SetNumbers("TransformParameters", parameters);
      return ReferenceValue(m_Metric, request.maps.back(), request, maps);
    };
    const double value = valueAt({}, 0);
    EXPECT_NEAR(status.metricValue, value, 1e-4 * std::abs(value) + 1e-12);

    // The step is along the gradient over the scales.
    const std::vector<double> scales = ScalesOf(middle, start.size());
    std::vector<double>       gradient = ends.back().GetNumbers("TransformParameters");
    for (std::size_t p = 0; p < start.size(); ++p)
    {
      gradient[p] = (start[p] - gradient[p]) / status.stepSize * status.gradientMagnitude * scales[p];
    }
    for (const std::vector<double> & direction : DirectionsFor(gradient))
    {
      const double step = m_Metric == Bending ? 1e-2 : 1e-7;
      const double slope = (valueAt(direction, step) - valueAt(direction, -step)) / (2 * step);
      double       weight = 0;
      for (std::size_t p = 0; p < start.size(); ++p)
      {
        weight += std::pow(direction[p] * scales[p], 2);
      }
      EXPECT_NEAR(std::inner_product(gradient.begin(), gradient.end(), direction.begin(), 0.0),
                  slope,
                  5e-4 * status.gradientMagnitude * std::sqrt(weight) + 1e-12);
    }
    EXPECT_EQ(status.gradientMagnitude > 0, m_Metric != Bending || start.size() > 12);
  }

  ocl::RegistrationRequest request;

private:
  std::vector<double>
  ScalesOf(const OclParameterMap & map, std::size_t count) const
  {
    const std::string   name = map.GetString("Transform");
    const std::size_t   endOfShifts = name == "SimilarityTransform" && m_Fixed.dimension == 3 ? count - 1 : count;
    std::vector<double> scales(count, name == "BSplineTransform" ? 1 : 40);
    std::fill_n(&scales[endOfShifts - m_Fixed.dimension], m_Fixed.dimension, 1);
    return scales;
  }

  /** Each parameter of a linear transform. For a spline, its gradient and three directions at random. */
  static std::vector<std::vector<double>>
  DirectionsFor(const std::vector<double> & gradient)
  {
    const bool   isFew = gradient.size() <= 12;
    const double length = std::sqrt(std::inner_product(gradient.begin(), gradient.end(), gradient.begin(), 0.0));
    std::vector<std::vector<double>> directions(isFew ? gradient.size() : 4, gradient);
    std::mt19937                     random;
    for (std::size_t number = 0; number < directions.size(); ++number)
    {
      for (std::size_t p = 0; p < gradient.size(); ++p)
      {
        const double sign = number == 0 || random() % 2 == 0 ? 1 : -1;
        directions[number][p] = isFew ? p == number : sign * gradient[p] / length;
      }
    }
    return directions;
  }

  std::string m_Metric;
  Picture     m_Fixed;
  Picture     m_Moving;
};

/** From one metric to the next, each transform changes its dimension, or between a CPU's and a GPU's groups. */
void
CheckEachTransform(const std::string & metric, int variant)
{
  for (const char * transform :
       { "TranslationTransform", "EulerTransform", "SimilarityTransform", "AffineTransform", "BSplineTransform" })
  {
    OclRuntime::SetForceSeparateMemory(variant / 2 % 2 == 1);
    Derivation(metric, transform, 2 + variant++ % 2).Check();
  }
}
} // namespace

TEST(Metrics, MutualInformation)
{
  CheckEachTransform(Mattes, 0);
}

TEST(Metrics, NormalizedMutualInformation)
{
  CheckEachTransform("NormalizedMutualInformation", 3);
}

TEST(Metrics, Correlation)
{
  CheckEachTransform(Correlation, 1);
}

TEST(Metrics, MeanSquares)
{
  CheckEachTransform(Squares, 2);
}

TEST(Metrics, CorrespondingPoints)
{
  CheckEachTransform("CorrespondingPointsEuclideanDistanceMetric", 0);
}

TEST(Metrics, BendingEnergy)
{
  CheckEachTransform(Bending, 2);
  OclRuntime::SetForceSeparateMemory(false);
  Derivation(Bending, "BSplineTransform", 3).Check();
}

TEST(Metrics, SettingsOfTheMetrics)
{
  for (const char * entries : { "(FixedKernelBSplineOrder 3) (NumberOfHistogramBins 20)",
                                "(FixedKernelBSplineOrder 1) (MovingKernelBSplineOrder 2) (NumberOfHistogramBins 9)",
                                "(FixedKernelBSplineOrder 2) (MovingKernelBSplineOrder 1) (NumberOfHistogramBins 8)" })
  {
    Derivation(Mattes, "TranslationTransform", 2, entries).Check();
  }
  Derivation(Squares, "SimilarityTransform", 2, "(UseNormalization true)").Check();
}

TEST(Metrics, OrdersOfSplinesAndAngles)
{
  Derivation(Squares, "BSplineTransform", 2, "(BSplineTransformSplineOrder 1) (BSplineInterpolationOrder 2)").Check();
  Derivation(Mattes, "BSplineTransform", 2, "(BSplineTransformSplineOrder 2) (BSplineInterpolationOrder 5)").Check();
  Derivation(Correlation, "EulerTransform", 3, "(ComputeZYX true) (BSplineInterpolationOrder 3)").Check();
}

TEST(Metrics, OtherFormsOfTheAffineTransform)
{
  for (const char * transform : { "AffineDTITransform", "AffineLogTransform" })
  {
    Derivation(Squares, transform, 2).Check();
    Derivation(Squares, transform, 3).Check();
  }
}

TEST(Metrics, MasksOnTheirOwnGrids)
{
  Picture fixedMask({ 50, 50 }, { 1.3, 1.3 }, 0.7);
  Picture movingMask({ 9, 9 }, { 5, 5 }, 0.1);
  fixedMask.Fill([](const Coordinates & point) { return std::hypot(point[0] - 4, point[1]) > 9; });
  movingMask.Fill([](const Coordinates & point) { return point[0] < 12 ? 255 : 0; });

  Derivation derivation(Mattes, "TranslationTransform", 2);
  derivation.request.fixedMasks = { fixedMask };
  derivation.request.movingMasks = { movingMask };
  derivation.Check();
}

TEST(Metrics, AfterOtherStages)
{
  for (const std::string how : { "Compose", "Add" })
  {
    Derivation derivation(Squares, "BSplineTransform", 2, "(HowToCombineTransforms " + how + ")");
    auto &     maps = derivation.request.maps;
    maps.insert(maps.begin(), { Derivation(Squares, "SimilarityTransform", 2).request.maps[0], maps[0] });
    derivation.Check();
  }
  Derivation bending(Bending, "BSplineTransform", 2);
  bending.request.maps.insert(bending.request.maps.begin(),
                              Derivation(Squares, "SimilarityTransform", 2).request.maps[0]);
  bending.Check();
}
} // namespace test::registration
