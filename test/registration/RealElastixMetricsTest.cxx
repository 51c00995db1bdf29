// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/RealElastix.h"

namespace test::registration
{
namespace
{
const std::string MattesEntry = "(Metric AdvancedMattesMutualInformation)";
const std::string Squares = "(Metric AdvancedMeanSquares)";
const std::string Correlation = "(Metric AdvancedNormalizedCorrelation)";

TEST_F(RealElastixMetrics, MattesMutualInformation)
{
  ExpectAgreementOnAffineAndSpline(MattesEntry);
}

TEST_F(RealElastixMetrics, NormalizedMutualInformation)
{
  ExpectAgreementOnAffineAndSpline("(Metric NormalizedMutualInformation)");
}

TEST_F(RealElastixMetrics, NormalizedCorrelation)
{
  ExpectAgreementOnAffineAndSpline(Correlation);
}

TEST_F(RealElastixMetrics, CorrelationWithTheMeans)
{
  ExpectAgreement(Correlation + "(SubtractMean false)", "AffineTransform", 2);
}

TEST_F(RealElastixMetrics, MeanSquares)
{
  ExpectAgreementOnAffineAndSpline(Squares);
}

TEST_F(RealElastixMetrics, CorrespondingPoints)
{
  // elastix wants an image metric first.
  ExpectAgreementOnAffineAndSpline(
    "(Metric AdvancedMeanSquares CorrespondingPointsEuclideanDistanceMetric) (Metric0Weight 0) (Metric1Weight 1)",
    "-fp fixed.txt -mp moving.txt");
}

TEST_F(RealElastixMetrics, BendingEnergy)
{
  const std::string both = "(Metric AdvancedMeanSquares TransformBendingEnergyPenalty) (Metric1Weight 0 0 1000000)";
  for (const unsigned int dimension : { 2, 3 })
  {
    // The first step bends the spline, and the second is of the penalty alone.
    ExpectAgreement(both + "(Metric0Weight 1 1 0)", "BSplineTransform", dimension);
  }
  ExpectAgreement(both + "(Metric0Weight 1)", "AffineTransform", 2);
}

// Debian's elastix has no similarity transform.
TEST_F(RealElastixMetrics, TranslationAndEulerTransforms)
{
  ExpectAgreement(Squares, "TranslationTransform", 2);
  for (const unsigned int dimension : { 2, 3 })
  {
    ExpectAgreement(Squares, "EulerTransform", dimension);
  }
}

// Two settings are left out, because elastix is no reference for them. With a moving kernel of order 2 its step goes
// uphill. And it sizes the moving bins' margin by the fixed count of bins, which shows when the counts are far apart.
TEST_F(RealElastixMetrics, SettingsOfTheMetrics)
{
  for (const std::string & entries : { MattesEntry + "(FixedKernelBSplineOrder 3) (NumberOfHistogramBins 20)",
                                       MattesEntry + "(FixedKernelBSplineOrder 1) (NumberOfHistogramBins 12)",
                                       MattesEntry + "(FixedKernelBSplineOrder 2)",
                                       MattesEntry + "(NumberOfFixedHistogramBins 40) (NumberOfMovingHistogramBins 32)",
                                       MattesEntry + "(FixedLimitRangeRatio 0.1) (MovingLimitRangeRatio 0.2)",
                                       Squares + "(UseNormalization true)",
                                       Squares + "(Interpolator LinearInterpolator)",
                                       Squares + "(BSplineInterpolationOrder 1)" })
  {
    ExpectAgreement(entries, "AffineTransform", 2);
  }
}

TEST_F(RealElastixMetrics, Masks)
{
  for (const std::string & metric : { MattesEntry, Correlation })
  {
    ExpectAgreement(metric, "AffineTransform", 2, "-fMask fixedMask.mha -mMask movingMask.mha");
  }
}

TEST_F(RealElastixMetrics, WhichMetricsAMaskServes)
{
  const std::string two = R"((Metric AdvancedMeanSquares AdvancedMeanSquares) (ImageSampler Full Full)
    (Interpolator BSplineInterpolator BSplineInterpolator) (Metric0Weight 1) (Metric1Weight 2)
    (FixedImagePyramid FixedGenericImagePyramid FixedGenericImagePyramid)
    (MovingImagePyramid MovingGenericImagePyramid MovingGenericImagePyramid))";
  const std::string masks = "-fMask fixedMask.mha -mMask movingMask.mha";
  ExpectAgreement(two, "AffineTransform", 2, masks);
  ExpectAgreement(two, "AffineTransform", 2, masks + " -f0 fixed.mha -f1 fixed.mha -m0 moving.mha -m1 moving.mha");
}

TEST_F(RealElastixMetrics, TheGridSamplerUnderAMask)
{
  for (const unsigned int dimension : { 2, 3 })
  {
    ExpectAgreement(Squares + "(ImageSampler Grid) (SampleGridSpacing 3 3 3 4 4 5 2 3 2)",
                    "AffineTransform",
                    dimension,
                    "-fMask smallMask.mha");
  }
}

TEST_F(RealElastixMetrics, ATranslationIgnoresScales)
{
  ExpectAgreement(Squares + "(Scales 4 100)", "TranslationTransform", 2);
}

TEST_F(RealElastixMetrics, Schedules)
{
  const std::string smoothing =
    "(FixedImagePyramid FixedSmoothingImagePyramid) (MovingImagePyramid MovingSmoothingImagePyramid)";
  // A schedule of one value is ignored, which leaves the default sigmas.
  const std::string noSigmas = "(ImagePyramidSmoothingSchedule 0)";
  for (const std::string & entries :
       { noSigmas,
         noSigmas + "(ImagePyramidSchedule 2 2 2 2 1 1)",
         noSigmas + "(ImagePyramidSchedule 4 4 4 4 2 2) (FixedImagePyramidRescaleSchedule 2 2 1 2 1 1)",
         std::string("(ImagePyramidSmoothingSchedule 3 2 2 4 5 1)"),
         std::string("(ImagePyramidSchedule 2 2 2 2 1 1)"),
         std::string("(ImagePyramidSchedule 2 2 2 2 1 1) (ImagePyramidSmoothingSchedule 0 0 1 1 0 0)"),
         smoothing + "(ImagePyramidSchedule 4 2 2.5 1 1 0.5)",
         smoothing + "(ImagePyramidSchedule 4 4 3 4)",
         smoothing + "(ImagePyramidSchedule 4 4 3 4) (PrintErrorMessages false)" })
  {
    ExpectAgreement(Squares + entries, "AffineTransform", 2);
  }
}
} // namespace
} // namespace test::registration
