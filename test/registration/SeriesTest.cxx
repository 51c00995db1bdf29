// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Phantom.h"

#include "itkOclRegistrationMethod.h"
#include "itkOclSeriesTransform.h"
#include "itkOclTransformChain.h"

#include "itkIndexRange.h"

namespace test::registration
{
namespace
{
constexpr const char * Groupwise = R"((Metric VarianceOverLastDimensionMetric) (NumberOfResolutions 2)
  (ImagePyramidSchedule 2 2 0 1 1 0) (MaximumNumberOfIterations 150) (NumberOfSpatialSamples 300))";

/** Of the frame at that time. Over a whole cycle of 8, the mean is 0. */
Coordinates
ShiftAt(double time)
{
  return { 3 * std::sin(time * itk::Math::pi / 4), 2 * std::cos(time * itk::Math::pi / 4) };
}

Picture
MakeSeries(int frames = 8)
{
  return Picture({ 50, 44, frames }, { 1.4, 1.6, 1 }).Fill([](const Coordinates & point) {
    const Coordinates shift = ShiftAt(point[2]);
    return Phantom({ point[0] - shift[0], point[1] - shift[1] });
  });
}

ocl::RegistrationRequest
Request(const Picture & series, const std::vector<std::string> & stages)
{
  ocl::RegistrationRequest request;
  for (const std::string & entries : stages)
  {
    request.maps.push_back(WithEntries(Stage("bspline", Groupwise), entries));
  }
  request.fixed = request.moving = { series };
  return request;
}

double
GreatestErrorOf(const ocl::RegistrationRequest & request)
{
  ocl::Registrar registrar(request);
  registrar.Run();
  double greatest = 0;
  for (int frame = 0; frame < 8; ++frame)
  {
    const Coordinates point{ 4, -3, frame - 3.5 };
    const Coordinates moved = Apply(*registrar.GetTransform(), point);
    EXPECT_EQ(moved[2], point[2]);
    greatest = std::max(
      greatest, std::hypot(moved[0] - point[0] - ShiftAt(point[2])[0], moved[1] - point[1] - ShiftAt(point[2])[1]));
  }
  return greatest;
}

double
FirstValueOf(const ocl::RegistrationRequest & request)
{
  ocl::Registrar        registrar(request);
  std::optional<double> value;
  registrar.Run([&](ocl::Registrar::Event event) {
    value = !value && event == ocl::Registrar::Event::Iteration ? registrar.GetStatus().metricValue : value;
  });
  return value.value();
}

// Separate memory makes a CPU take the kernels' paths for a GPU.
TEST(Series, FramesMeetInTheirMeanPosition)
{
  OclRuntime::SetForceSeparateMemory(true);
  const Picture series = MakeSeries();
  EXPECT_LT(GreatestErrorOf(Request(
              series, { "(Transform EulerStackTransform) (AutomaticScalesEstimation true) (Metric PCAMetric2)" })),
            0.1);

  // The second level has twice as many nodes in time, and does not move them.
  EXPECT_LT(GreatestErrorOf(Request(series, { R"((UseCyclicTransform true) (FinalGridSpacingInVoxels 60 60 1)
    (ASGDParameterEstimationMethod DisplacementDistribution) (MaximumNumberOfIterations 400 0))" })),
            0.3);
}

TEST(Series, ConjugateGradientsStayAtTheMinimum)
{
  // Far from it, the frames leave the image, and have no variance either.
  const Picture series = MakeSeries();
  EXPECT_LT(GreatestErrorOf(Request(series, { R"((Transform TranslationStackTransform) (Optimizer ConjugateGradient)
    (NewSamplesEveryIteration false) (MaximumNumberOfIterations 40))" })),
            0.3);
}

TEST(Series, MasksLeaveOutWhatIsNotFinite)
{
  Picture series = MakeSeries();
  Picture mask = Picture(series).Fill([](const Coordinates & point) { return point[2] != 1.5 || point[0] < 25; });
  std::transform(
    mask.pixels.begin(), mask.pixels.end(), series.pixels.begin(), series.pixels.begin(), [](float isSet, float value) {
      return isSet != 0 ? value : NAN;
    });
  series.pixels[50 * 44 * 6 + 1234] = 1e6;
  auto request = Request(series, { "(Transform TranslationStackTransform) (ErodeMask true)" });
  EXPECT_TRUE(Mentions(FailureOf(request), { "NaN" }));
  request.fixedMasks = request.movingMasks = { mask };
  EXPECT_LT(GreatestErrorOf(request), 0.1);
}

TEST(Series, RandomFramesGiveTheMeanOverAllChoices)
{
  const Picture series = MakeSeries(4);
  const auto    meanVariance = [&series](const std::vector<std::vector<int>> & choices) {
    double sum = 0;
    for (const std::vector<int> & frames : choices)
    {
      for (int pixel = 0; pixel < 50 * 44; ++pixel)
      {
        for (const int one : frames)
        {
          for (const int other : frames)
          {
            sum += std::pow((series.pixels[one * 50 * 44 + pixel] - series.pixels[other * 50 * 44 + pixel]) /
                              static_cast<double>(frames.size()),
                            2);
          }
        }
      }
    }
    return sum / static_cast<double>(choices.size());
  };
  const std::string start =
    R"((Transform TranslationStackTransform) (ImageSampler Full) (NumberOfResolutions 1) (MaximumNumberOfIterations 1)
    (ImagePyramidSchedule 0 0 0) (SampleLastDimensionRandomly true) (NumSamplesLastDimension 2))";
  const double ofAll = meanVariance({ { 0, 1, 2, 3 } });
  EXPECT_NEAR(FirstValueOf(Request(series, { start })),
              meanVariance({ { 0, 1 }, { 0, 2 }, { 0, 3 }, { 1, 2 }, { 1, 3 }, { 2, 3 } }) / ofAll,
              1e-4);
  EXPECT_NEAR(FirstValueOf(Request(series, { start + "(NumAdditionalSamplesFixed 2) (ReducedDimensionIndex 1)" })),
              meanVariance({ { 1, 1, 0, 2 }, { 1, 1, 0, 3 }, { 1, 1, 2, 3 } }) / ofAll,
              1e-4);
}

TEST(Series, WhatDoesNotSuitOneIsRefusedByName)
{
  const Picture series = MakeSeries();
  const auto    failureOf = [&series](const std::string & entries) { return FailureOf(Request(series, { entries })); };
  EXPECT_TRUE(Mentions(failureOf("(Transform EulerTransform)"), { "Transform", "stack transform" }));
  EXPECT_TRUE(Mentions(failureOf("(Metric PCAMetric) (NumEigenValues 8)"), { "NumEigenValues", "fewer" }));
  EXPECT_TRUE(
    Mentions(failureOf("(Transform BSplineStackTransform) (NumberOfResolutions 2) (GridSpacingSchedule 2 2 1 1 1 1)"),
             { "GridSpacingSchedule", "value for time" }));
  EXPECT_TRUE(Mentions(failureOf("(UseCyclicTransform true)"), { "cycle of 8 frames", "smaller spacing" }));
  EXPECT_TRUE(Mentions(failureOf("(Transform BSplineStackTransform) (Metric TransformRigidityPenalty)"),
                       { "rigidity", "series" }));
  EXPECT_TRUE(Mentions(FailureOf(Request(Picture({ 9, 9 }, { 1, 1 }), { "" })), { "needs a series" }));
  EXPECT_TRUE(Mentions(FailureOf(Request(Picture({ 9, 9, 1 }, { 1, 1, 1 }), { "" })), { "at least 2 frames" }));
  EXPECT_TRUE(Mentions(FailureOf(Request(Picture({ 9, 9, 9 }, { 1, 1, 1 }, 0.3), { "" })), { "mixes it with space" }));
  EXPECT_TRUE(Mentions(FailureOf(Request(Picture({ 4, 4, 513 }, { 1, 1, 1 }), { "(Metric PCAMetric2)" })),
                       { "at most 512 frames" }));

  auto          request = Request(series, { "" });
  const Picture shorter = MakeSeries(5);
  request.moving = { shorter };
  EXPECT_TRUE(Mentions(FailureOf(request), { "8 frames", "the moving image 5" }));
}

TEST(Series, AFaultyTransformMapIsRefusedByName)
{
  const auto failureOf = [](const std::string & entries) {
    const auto stack = OclParameterMap::Parse(R"((Transform TranslationStackTransform) (FixedImageDimension 3)
      (NumberOfSubTransforms 2) (StackOrigin 0) (StackSpacing 1) (TransformParameters 1 2 3 4))");
    return ErrorOf([&] { itk::OclTransformChain({ WithEntries(stack, entries) }); });
  };
  EXPECT_TRUE(Mentions(failureOf("(NumberOfSubTransforms 3)"), { "NumberOfSubTransforms", "4 parameters" }));
  EXPECT_TRUE(Mentions(failureOf("(NumberOfSubTransforms 1)"), { "needs 2 parameters" }));
  EXPECT_TRUE(Mentions(failureOf("(StackSpacing 0)"), { "StackSpacing", "above 0" }));
  EXPECT_TRUE(Mentions(
    failureOf(R"((Transform BSplineTransform) (BSplineTransformSplineOrder 1) (GridSize 2 2 2) (GridSpacing 1 1 1)
    (GridOrigin 0 0 0) (ResampleInterpolator FinalReducedDimensionBSplineInterpolator)
    (TransformParameters 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1))"),
    { "along its last axis" }));
}

TEST(Series, TheClassAlignsVolumes)
{
  using SeriesType = itk::Image<float, 4>;
  const auto series = SeriesType::New();
  series->SetRegions(SeriesType::SizeType{ 28, 26, 20, 8 });
  series->SetSpacing(2.5);
  series->SetOrigin(std::array{ -34.0, -31.0, -24.0, 10.0 }.data());
  series->Allocate();
  for (const auto & index : itk::ZeroBasedIndexRange<4>(series->GetBufferedRegion().GetSize()))
  {
    const auto        point = series->TransformIndexToPhysicalPoint<double>(index);
    const Coordinates shift = ShiftAt(static_cast<double>(index[3]));
    series->SetPixel(index, static_cast<float>(Phantom({ point[0] - shift[0], point[1], point[2] - shift[1] })));
  }

  const auto method = itk::OclRegistrationMethod<SeriesType, SeriesType>::New();
  method->SetFixedImage(series);
  method->SetMovingImage(series);
  const auto stage = WithEntries(Stage("bspline", Groupwise),
                                 "(Transform TranslationStackTransform) (ImagePyramidSchedule 2 2 2 0 1 1 1 0)");
  method->SetParameterMaps({ stage });
  method->Update();

  // A second run goes on from the first, and its result is not the host's work.
  method->SetInitialTransform(method->GetTransform());
  method->SetParameterMaps({ WithEntries(stage, "(MaximumNumberOfIterations 0)") });
  OclRuntime::ResetStatistics();
  method->Update();
  EXPECT_EQ(OclRuntime::GetStatistics().PointsMappedOnHost, 0);

  const auto & frames = dynamic_cast<const itk::OclSeriesTransform<4> &>(*method->GetTransform()->GetFrontTransform());
  for (int frame = 0; frame < 8; ++frame)
  {
    const Coordinates moved = Apply(*frames.GetFrameTransform(10 + 2.5 * frame), {});
    EXPECT_LT(std::hypot(moved[0] - ShiftAt(frame)[0], moved[1], moved[2] - ShiftAt(frame)[1]), 0.1);
    EXPECT_NEAR(method->GetOutput()->GetPixel({ 15, 11, 10, frame }), Phantom({ 3.5, -3.5, 1 }), 1);
  }
}
} // namespace
} // namespace test::registration
