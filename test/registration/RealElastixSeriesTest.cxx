// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ReadImage.h"
#include "registration/RealElastix.h"

namespace test::registration
{
namespace
{
using itk::ocl::apps_test::Load;
using itk::ocl::apps_test::Mentions;
using itk::ocl::apps_test::Save;

class RealElastixSeries : public RealElastixMetrics
{
protected:
  static inline const std::string Pair = "-f0 fixedSeries.mha -m0 series.mha ";
  static inline const std::string Variance = "(Metric VarianceOverLastDimensionMetric)";
  static inline const std::string ByFrame = R"((Interpolator ReducedDimensionBSplineInterpolator) (SubtractMean true)
    (ResampleInterpolator FinalReducedDimensionBSplineInterpolator) (ResultImagePixelType float) (ResultImageFormat mha))";

  /** Six frames, 2 apart in time. The fixed grid lies off the moving one, so that no sample is on a tie. */
  static void
  WriteSeries(bool hasVolumes = false)
  {
    const auto write = [hasVolumes](const std::string &                               file,
                                    const std::string &                               offset,
                                    const std::function<double(const Point &, int)> & valueAt) {
      const Lattice frame =
        hasVolumes ? Lattice{ { 9, 13, 7 }, { 4, 2, 4 }, 0, 1 } : Lattice{ { 21, 31 }, { 2, 1 }, 0, 1 };
      std::ofstream stream(file, std::ios::binary);
      stream << "ObjectType = Image\n"
             << (hasVolumes ? "NDims = 4\nDimSize = 9 13 7 6\nElementSpacing = 4 2 4 2\nTransformMatrix = 0 1 0 0 -1 0 "
                              "0 0 0 0 1 0 0 0 0 1\nOffset = " +
                                offset + " -12 4"
                            : "NDims = 3\nDimSize = 21 31 6\nElementSpacing = 2 1 2\nTransformMatrix = 0 1 0 -1 0 0 0 "
                              "0 1\nOffset = " +
                                offset + " 4")
             << "\nElementType = MET_FLOAT\nElementDataFile = LOCAL\n";
      for (int pixel = 0; pixel < 6 * frame.PixelCount(); ++pixel)
      {
        const auto value =
          static_cast<float>(valueAt(frame.PointOf(pixel % frame.PixelCount()), pixel / frame.PixelCount()));
        stream.write(reinterpret_cast<const char *>(&value), sizeof value);
      }
    };
    const auto texture = [](const Point & point, int frame) {
      const auto [x, y, z] = point;
      // No transform removes the first term, so the metrics stay well above what the programs round off.
      return 700 * std::sin(0.1 * frame * x + frame) +
             (20 + frame) * Texture({ x + 1.5 * std::sin(frame) + 0.03 * frame * y,
                                      y + std::cos(2 * frame) + std::sin(x / 9 + frame),
                                      z + 0.4 * frame });
    };
    write("series.mha", "14 -18", texture);
    write("fixedSeries.mha", "13.75 -18.25", texture);
    write("seriesMask.mha", "14 -18", [](const Point & point, int) { return std::hypot(point[0] - 2, point[1]) < 13; });
  }

  /** Each transformix reads the other program's file, and gives the image that its own does. */
  void
  ExpectSameImages(double tolerance, const std::string & flags = "") const
  {
    for (const std::string folder : { "ours", "real" })
    {
      const std::string arguments =
        std::string(flags).append(" -in series.mha -tp ").append(folder).append("/TransformParameters.0.txt -out ");
      std::filesystem::create_directory("theirs");
      ASSERT_EQ(RunProgram(InstalledProgram("transformix"), arguments + "theirs").Status, 0);
      ASSERT_EQ(RunProgram(BuiltProgram("transformix-ocl"), arguments + "mine").Status, 0);
      ExpectSameImage("result.mha", tolerance);
    }
  }

  static void
  ExpectSameImage(const std::string & name, double tolerance)
  {
    const auto mine = itk::ocl::io::ReadImage("mine/" + name);
    const auto theirs = itk::ocl::io::ReadImage("theirs/" + name);
    ASSERT_EQ(mine.GetSizeInBytes(), theirs.GetSizeInBytes());
    ASSERT_EQ(mine.GetGrid().back().Origin, theirs.GetGrid().back().Origin);
    for (std::size_t value = 0; value < mine.GetSizeInBytes() / sizeof(float); ++value)
    {
      ASSERT_NEAR(reinterpret_cast<const float *>(mine.GetBuffer())[value],
                  reinterpret_cast<const float *>(theirs.GetBuffer())[value],
                  tolerance)
        << name << ' ' << value;
    }
  }

  /** 1e-4 of the images' range. */
  static constexpr double ImageTolerance = 0.5;
};

TEST_F(RealElastixSeries, MetricsAndStacks)
{
  WriteSeries();
  const std::string masks = "-fMask seriesMask.mha -mMask seriesMask.mha";
  for (const auto & [metric, transform, flags] :
       { std::tuple<std::string, const char *, std::string>(Variance, "TranslationStackTransform", masks),
         { "(Metric PCAMetric) (NumEigenValues 2)", "AffineLogStackTransform", "" },
         { "(Metric PCAMetric2)", "BSplineStackTransform", "" },
         { "(Metric SumOfPairwiseCorrelationCoefficientsMetric)", "BSplineStackTransform", masks } })
  {
    ExpectAgreement(ByFrame + metric, transform, 3, Pair + flags);
    ExpectSameImages(ImageTolerance);
  }
}

TEST_F(RealElastixSeries, SplinesOverTime)
{
  WriteSeries();
  const std::string spline = ByFrame + "(FinalGridSpacingInPhysicalUnits 17 17 2.9)";
  ExpectAgreement(spline + Variance, "BSplineTransform", 3, Pair);
  ExpectAgreement(spline + Variance + "(UseCyclicTransform true)", "BSplineTransform", 3, Pair);

  // The second point lies between two frames.
  Save("points.txt", "point\n2\n3 -2 6\n-5 7 13.3\n");
  ExpectSameImages(ImageTolerance, "-def points.txt");
  EXPECT_EQ(Load("mine/outputpoints.txt"), Load("theirs/outputpoints.txt"));

  std::filesystem::rename("real", "first");
  ExpectAgreement(
    spline + "(Metric AdvancedMeanSquares)", "BSplineStackTransform", 3, Pair + "-t0 first/TransformParameters.0.txt");
}

TEST_F(RealElastixSeries, SeriesOfVolumes)
{
  // Debian's elastix has only this pixel type in 4D.
  WriteSeries(true);
  ExpectAgreement(ByFrame + Variance + R"((FixedInternalImagePixelType short) (MovingInternalImagePixelType short)
    (BSplineTransformSplineOrder 2) (FinalGridSpacingInPhysicalUnits 17 17 17 2.9))",
                  "BSplineTransform",
                  4,
                  Pair);

  // A value that is nearly whole may be truncated either way.
  Save("points.txt", "index\n1\n3 4 2 5\n");
  ExpectSameImages(1, "-def points.txt");
  EXPECT_EQ(Load("mine/outputpoints.txt"), Load("theirs/outputpoints.txt"));
  ExpectSameImages(1, "-def all");
  ExpectSameImage("deformationField.mha", 1e-4);

  const auto failure = [this](const std::string & flags) {
    return RunProgram(BuiltProgram("transformix-ocl"), "-tp ours/TransformParameters.0.txt -out refused " + flags)
      .Errors;
  };
  EXPECT_TRUE(Mentions(failure("-jacmat all"), { "series", "-jac" }));
  EXPECT_TRUE(Mentions(failure("-export t.h5"), { "each frame", "-def all" }));
  EXPECT_TRUE(Mentions(failure("-in fixed.mha"), { "fixed.mha", "4D" }));
  EXPECT_TRUE(Mentions(Itkocl("invert ours/TransformParameters.0.txt inverse.h5").Errors, { "transformix-ocl" }));
}
} // namespace
} // namespace test::registration
