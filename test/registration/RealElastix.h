// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_registration_RealElastix_h
#define test_registration_RealElastix_h

// elastix-ocl and real elastix get the same files. On all pixels, each takes steps of plain gradient descent, which are
// the metric's derivative times a known gain. The first step starts at the identity and the second away from it.

#include "apps/ProgramTest.h"
#include "support/Resources.h"

#include "itkOclParameterMap.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <functional>
#include <limits>
#include <numeric>
#include <sstream>
#include <vector>

namespace test::registration
{
using itk::OclParameterMap;
using Numbers = std::vector<double>;
using Point = std::array<double, 3>;

// elastix computes in double, and we in float. A position is below 32 pixels and is rounded about 8 times. The images
// change by their own size over a pixel or more, so the position's error bounds the relative error of a sample's term,
// and of a sum of terms with one sign. The terms of a derivative have both signs, and cancel to about a tenth.
constexpr double ValueTolerance = 8 * 32 * std::numeric_limits<float>::epsilon() / 2;
constexpr double DerivativeTolerance = 10 * ValueTolerance;

/** Both programs print a value with 6 decimals. */
constexpr double PrintingError = 1e-6;

/** The parameters of a linear transform's matrix have this scale, so that they count about as much as its shifts. */
constexpr int MatrixScale = 400;

inline double
Texture(const Point & point)
{
  const auto [x, y, z] = point;
  const double waves = std::sin(0.29 * x + 0.12 * z + 1) * std::cos(0.25 * y - 0.08 * x) +
                       0.6 * std::sin(0.33 * z + 0.14 * y - 0.5) + 0.4 * std::cos(0.19 * x + 0.41 * y);
  return (120 + 45 * waves) * std::exp(-(x * x + y * y + z * z) / 1500);
}

inline Point
Warp(const Point & point)
{
  const auto [x, y, z] = point;
  return { 1.03 * x - 0.08 * y + 1.9, 0.09 * x + 0.98 * y - 1.4 + std::sin(x / 9), 1.04 * z + 0.05 * x * (z != 0) };
}

/** A lattice about the origin, turned about the z axis. */
struct Lattice
{
  std::vector<int> size;
  Point            spacing;
  double           cosine;
  double           sine;

  int
  PixelCount() const
  {
    return std::accumulate(size.begin(), size.end(), 1, std::multiplies<>());
  }

  Point
  PointOf(int pixel) const
  {
    Point along{};
    for (std::size_t axis = 0; axis < size.size(); ++axis)
    {
      along[axis] = spacing[axis] * (pixel % size[axis] - (size[axis] - 1) / 2.0);
      pixel /= size[axis];
    }
    return { cosine * along[0] - sine * along[1], sine * along[0] + cosine * along[1], along[2] };
  }

  void
  WriteImage(const std::string & file, const std::function<double(const Point &)> & valueAt) const
  {
    std::ofstream stream(file, std::ios::binary);
    stream.precision(17);
    const auto list = [&](const auto & values) {
      std::for_each_n(values.begin(), size.size(), [&](auto value) { stream << ' ' << value; });
    };
    stream << "ObjectType = Image\nNDims = " << size.size() << "\nDimSize =";
    list(size);
    stream << "\nElementSpacing =";
    list(spacing);
    stream << "\nOffset =";
    list(this->PointOf(0));
    stream << "\nTransformMatrix =";
    const std::array<Point, 3> axes{ { { cosine, sine, 0 }, { -sine, cosine, 0 }, { 0, 0, 1 } } };
    std::for_each_n(axes.begin(), size.size(), list);
    stream << "\nElementType = MET_FLOAT\nElementDataFile = LOCAL\n";
    for (int pixel = 0; pixel < this->PixelCount(); ++pixel)
    {
      const auto value = static_cast<float>(valueAt(this->PointOf(pixel)));
      stream.write(reinterpret_cast<const char *>(&value), sizeof value);
    }
  }

  void
  WritePoints(const std::string & file, const std::function<Point(const Point &)> & map) const
  {
    constexpr int count = 20;
    std::ofstream stream(file);
    stream << "point\n" << count << '\n';
    for (int number = 0; number < count; ++number)
    {
      const Point point = map(this->PointOf((number + 1) * 149 % this->PixelCount()));
      std::for_each_n(point.begin(), size.size(), [&](double coordinate) { stream << coordinate << ' '; });
      stream << '\n';
    }
  }
};

inline Numbers
Difference(Numbers one, const Numbers & other)
{
  EXPECT_EQ(one.size(), other.size());
  one.resize(other.size());
  std::transform(one.begin(), one.end(), other.begin(), one.begin(), std::minus<>());
  return one;
}

inline double
Norm(const Numbers & values)
{
  return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
}

/** The one iteration of a resolution level. */
struct Iteration
{
  /** The first level has no gain, and only tells where the parameters start. */
  Iteration(const std::string & folder, int level)
  {
    const auto parametersAfter = [&](int number) {
      return OclParameterMap::Read(folder + "/TransformParameters.0.R" + std::to_string(number) + ".txt")
        .GetNumbers("TransformParameters");
    };
    start = parametersAfter(level - 1);
    step = Difference(parametersAfter(level), start);

    std::ifstream table(folder + "/IterationInfo.0.R" + std::to_string(level) + ".txt");
    std::string   skipped;
    std::getline(table, skipped);
    EXPECT_TRUE(table >> skipped >> value);
  }

  Numbers start;
  Numbers step;
  double  value{};
};

class RealElastixMetrics : public itk::ocl::apps_test::ProgramTest
{
protected:
  /** `entries` name the metric and override the other settings. */
  void
  ExpectAgreement(const std::string & entries,
                  const std::string & transform,
                  unsigned int        dimension,
                  const std::string & flags = "") const
  {
    SCOPED_TRACE(entries + ' ' + transform + ' ' + std::to_string(dimension) + "D " + flags);
    WriteInputs(dimension);
    OclParameterMap map = Settings(entries, transform, dimension);

    // Trial runs of elastix with a tiny gain find gains that make each step about a pixel long.
    Numbers gains{ 0, 1e-7, 1e-7 };
    for (const int level : { 1, 2 })
    {
      map.SetNumbers("SP_a", gains);
      ASSERT_NO_FATAL_FAILURE(Register(InstalledProgram("elastix"), map, flags, "real"));
      const Numbers step = Iteration("real", level).step;
      ASSERT_GT(Norm(step), 0);
      gains[level] *= (step.size() > 12 ? 6 : 1) / Norm(step);
    }
    map.SetNumbers("SP_a", gains);
    ASSERT_NO_FATAL_FAILURE(Register(InstalledProgram("elastix"), map, flags, "real"));
    ASSERT_NO_FATAL_FAILURE(Register(BuiltProgram("elastix-ocl"), map, flags, "ours"));

    for (const int level : { 1, 2 })
    {
      SCOPED_TRACE("step " + std::to_string(level));
      const Iteration ours("ours", level);
      const Iteration real("real", level);
      ASSERT_GT(std::abs(real.value), 1e5 * PrintingError);
      EXPECT_NEAR(ours.value, real.value, ValueTolerance * std::abs(real.value) + PrintingError);
      EXPECT_LE(Norm(Difference(ours.step, real.step)), DerivativeTolerance * Norm(real.step))
        << "ours: " << testing::PrintToString(ours.step) << "\nreal: " << testing::PrintToString(real.step);
    }
  }

  void
  ExpectAgreementOnAffineAndSpline(const std::string & entries, const std::string & flags = "") const
  {
    for (const unsigned int dimension : { 2, 3 })
    {
      this->ExpectAgreement(entries, "AffineTransform", dimension, flags);
      this->ExpectAgreement(entries, "BSplineTransform", dimension, flags);
    }
  }

  /** Some of the fixed image lies outside the moving one. Its geometry is exact in binary, because elastix finds its
   * last pixel by rounding down, and round-off would cost it a row of samples. */
  static void
  WriteInputs(unsigned int dimension)
  {
    const Lattice fixed =
      dimension == 2 ? Lattice{ { 27, 45 }, { 2, 1 }, 0, 1 } : Lattice{ { 13, 21, 9 }, { 4, 2, 4 }, 0, 1 };
    const Lattice moving = dimension == 2 ? Lattice{ { 30, 31 }, { 1.9, 1.7 }, 0.96, -0.28 }
                                          : Lattice{ { 16, 17, 13 }, { 3.1, 2.9, 3.3 }, 0.96, -0.28 };
    fixed.WriteImage("fixed.mha", [](const Point & point) { return Texture(Warp(point)); });
    moving.WriteImage("moving.mha", Texture);
    fixed.WriteImage("fixedMask.mha", [](const Point & point) { return std::hypot(point[0] - 4, point[1]) > 9; });
    fixed.WriteImage("smallMask.mha", [](const Point & point) { return std::hypot(point[0] - 3, point[1] + 5) < 15; });
    moving.WriteImage("movingMask.mha", [](const Point & point) { return point[0] < 14; });
    fixed.WriteImage("fixedLabel.mha", [](const Point & point) { return Texture(Warp(point)) > 90; });
    // elastix's kappa ignores the moving image's direction. Odd sides keep the samples off the pixels' borders.
    Lattice{ dimension == 2 ? std::vector{ 31, 31 } : std::vector{ 17, 17, 13 }, moving.spacing, 1, 0 }.WriteImage(
      "movingLabel.mha", [](const Point & point) { return Texture(point) > 90; });
    Lattice{ dimension == 2 ? fixed.size : std::vector{ 12, 21, 9 }, fixed.spacing, 1, 0 }.WriteImage(
      "upright.mha", [](const Point & point) { return Texture(Warp(point)); });
    moving.WriteImage("rigidity.mha", [](const Point & point) {
      return std::hypot(point[0] - 3, point[1] + 2) < 16 ? 0.7 + point[0] / 70 : 0;
    });
    fixed.WritePoints("fixed.txt", [](const Point & point) { return point; });
    fixed.WritePoints("moving.txt", Warp);
  }

  /** Three levels on the same unsmoothed pixels and the same control points. */
  static OclParameterMap
  Settings(const std::string & entries, const std::string & transform, unsigned int dimension)
  {
    OclParameterMap map = OclParameterMap::Parse(R"(
      (Registration "MultiResolutionRegistration") (NumberOfResolutions 3) (UseDirectionCosines "true")
      (FixedImagePyramid "FixedGenericImagePyramid") (MovingImagePyramid "MovingGenericImagePyramid")
      (ImageSampler "Full") (Interpolator "BSplineInterpolator") (BSplineInterpolationOrder 3) (ErodeMask "false")
      (Optimizer "StandardGradientDescent") (MaximumNumberOfIterations 1) (SP_A 0) (SP_alpha 0)
      (AutomaticTransformInitialization "false") (AutomaticScalesEstimation "false")
      (FinalGridSpacingInPhysicalUnits 17) (GridSpacingSchedule 1 1 1) (HowToCombineTransforms "Compose")
      (WriteTransformParametersEachResolution "true") (WriteResultImage "false") (DefaultOutputPrecision 17))");
    map.Set("Transform", { transform });
    map.SetNumbers("ImagePyramidRescaleSchedule", Numbers(3 * dimension, 1));
    map.SetNumbers("ImagePyramidSmoothingSchedule", Numbers(3 * dimension, 0));
    map.SetNumbers("CenterOfRotationPoint", dimension == 2 ? Numbers{ 3, -2 } : Numbers{ 3, -2, 1 });
    map.SetNumbers("Scales", { MatrixScale });
    const OclParameterMap given = OclParameterMap::Parse(entries);
    for (const OclParameterMap::Entry & entry : given.GetEntries())
    {
      map.Set(entry.Key, entry.Values);
    }
    if (map.Count("Metric") > 1)
    {
      map.Set("Registration", { "MultiMetricMultiResolutionRegistration" });
    }
    return map;
  }

  void
  Register(const std::string &     program,
           const OclParameterMap & map,
           const std::string &     flags,
           const std::string &     folder) const
  {
    map.Write("parameters.txt");
    std::filesystem::remove_all(folder);
    std::filesystem::create_directory(folder);
    const std::string pair = flags.find("-f0") == std::string::npos ? "-f fixed.mha -m moving.mha " : "";
    const auto        outcome = RunProgram(program, pair + flags + " -p parameters.txt -threads 1 -out " + folder);
    ASSERT_EQ(outcome.Status, 0) << program << '\n' << outcome.Output << outcome.Errors;
  }
};
} // namespace test::registration

#endif
