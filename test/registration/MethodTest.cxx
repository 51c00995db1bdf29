// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Phantom.h"
#include "support/Images.h"

#include "itkOclRegistrationMethod.h"

#include "itkThinPlateSplineKernelTransform.h"

#include <set>

namespace test::registration
{
namespace
{
using FloatPlane = itk::Image<float, 2>;
using ShortPlane = itk::Image<short, 2>;
using Method = itk::OclRegistrationMethod<FloatPlane, ShortPlane>;

const PointMap turned = Similarity(0.1, 1, { 3, -2.5 });

/** With a start index that is not 0. */
template <typename TImage>
typename TImage::Pointer
MakePlane(const PointMap & map, double (*valueAt)(const Coordinates &) = Phantom)
{
  Shape shape = ShapeOfSize({ 70, 64 });
  shape.region.index = { -35, 100 };
  shape.origin = { 0, -132 };
  auto image = TImage::New();
  SetShape(*image, shape);
  image->Allocate();
  for (itk::OffsetValueType pixel = 0; pixel < shape.region.PixelCount(); ++pixel)
  {
    const auto point = image->template TransformIndexToPhysicalPoint<double>(image->ComputeIndex(pixel));
    image->GetBufferPointer()[pixel] = valueAt(map({ point[0], point[1] }));
  }
  return image;
}

Method::Pointer
MakeMethod(const std::vector<OclParameterMap> & maps)
{
  auto method = Method::New();
  method->SetFixedImage(MakePlane<FloatPlane>(turned));
  method->SetMovingImage(MakePlane<ShortPlane>(Similarity(0, 1, {})));
  method->SetParameterMaps(maps);
  return method;
}

double
ErrorAfter(Method & method)
{
  method.Update();
  return Pair(2, turned).ErrorOf(*method.GetTransform());
}
} // namespace

TEST(Method, GivesAnImageATransformAndMaps)
{
  const auto method =
    MakeMethod({ Stage("rigid"), Stage("bspline", "(FinalGridSpacingInVoxels 30) (DefaultPixelValue -1e9)") });
  method->SetFixedMask(
    MakePlane<Method::MaskImageType>(turned, [](const Coordinates & point) -> double { return point[0] < 25; }));
  EXPECT_LT(ErrorAfter(*method), 0.15);
  EXPECT_EQ(method->GetTransform()->GetNumberOfTransforms(), 2);
  EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, 0);

  const auto fixed = MakePlane<FloatPlane>(turned);
  EXPECT_EQ(method->GetOutput()->GetBufferedRegion(), fixed->GetBufferedRegion());
  EXPECT_NEAR(method->GetOutput()->GetPixel({ 5, 130 }), fixed->GetPixel({ 5, 130 }), 3);
  EXPECT_EQ(method->GetOutput()->GetPixel({ 34, 100 }), SHRT_MIN);

  const itk::OclTransformChain chain(method->GetTransformParameterMaps());
  EXPECT_EQ(Apply(*chain.GetAnyTransform(), { 7, -3 }), Apply(*method->GetTransform(), { 7, -3 }));
  EXPECT_EQ(chain.GetOutputGrid<2>()->GetLargestPossibleRegion(), fixed->GetBufferedRegion());
  EXPECT_EQ(chain.GetWarnings(), std::vector<std::string>());
}

TEST(Method, HasDefaults)
{
  const auto method = MakeMethod({});
  EXPECT_LT(ErrorAfter(*method), 0.2);
  EXPECT_EQ(method->GetTransformParameterMaps().size(), 3);
  EXPECT_TRUE(Mentions(ErrorOf([] { itk::OclDefaultParameterMap("elastic"); }), { "elastic", "bspline" }));
}

TEST(Method, StartsFromATransformOrAChain)
{
  const auto first = MakeMethod({ Stage("rigid") });
  first->Update();
  for (const std::string entries : { "", "(UseDirectionCosines false)" })
  {
    const auto second = MakeMethod({ Stage("rigid", "(MaximumNumberOfIterations 0)" + entries) });
    EXPECT_GT(ErrorAfter(*second), 3);
    second->SetInitialTransform(first->GetTransform());
    EXPECT_LT(ErrorAfter(*second), 0.1);
    const auto maps = second->GetTransformParameterMaps();
    ASSERT_EQ(maps.size(), 2);
    EXPECT_LT(Pair(2, turned).ErrorOf(*itk::OclTransformChain(maps).GetAnyTransform()), 0.1);

    second->SetInitialTransformChain(itk::OclTransformChain(first->GetTransformParameterMaps()));
    EXPECT_TRUE(Mentions(ErrorOf([&] { second->Update(); }), { "not both" }));
    second->SetInitialTransform(nullptr);
    EXPECT_LT(ErrorAfter(*second), 0.1);
    EXPECT_EQ(second->GetTransformParameterMaps().size(), 2);
  }
  const auto bent = MakeMethod({ Stage("bspline") });
  bent->Update();
  first->SetInitialTransform(bent->GetTransform());
  first->SetParameterMaps({ Stage("bspline", "(MaximumNumberOfIterations 0)") });
  EXPECT_EQ(ErrorAfter(*first), ErrorAfter(*bent));
  EXPECT_TRUE(Mentions(ErrorOf([&] { first->GetTransformParameterMaps(); }), { "not linear", "GetTransform()" }));

  first->SetInitialTransform(itk::ThinPlateSplineKernelTransform<double, 2>::New());
  EXPECT_TRUE(Mentions(ErrorOf([&] { first->Update(); }), { "initial transform", "DisplacementFieldTransform" }));
}

TEST(Method, ReplaysEventsAndRarelyWaits)
{
  const auto              method = MakeMethod({ Stage("rigid", "(MaximumNumberOfIterations 500 333)") });
  std::vector<int>        counts;
  std::set<std::uint64_t> launchesSeen;
  float                   progress = 0;
  method->AddObserver(itk::IterationEvent(), [&](const itk::EventObject & event) {
    if (itk::MultiResolutionIterationEvent().CheckEvent(&event))
    {
      EXPECT_EQ(method->GetStatus().level, counts.size());
      counts.push_back(0);
      return;
    }
    EXPECT_EQ(method->GetStatus().iteration, counts.back()++);
    EXPECT_LT(method->GetStatus().metricValue, 0);
    launchesSeen.insert(OclRuntime::GetStatistics().Launches);
  });
  method->AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) {
    EXPECT_GE(method->GetProgress(), std::exchange(progress, method->GetProgress()));
  });
  method->Update();
  EXPECT_EQ(counts, std::vector({ 500, 333 }));
  EXPECT_LE(launchesSeen.size(), 10 + 7);
  EXPECT_EQ(progress, 1);
}

TEST(Method, Aborts)
{
  const auto method = MakeMethod({ Stage("rigid", "(MaximumNumberOfIterations 1e9)") });
  const auto tag = method->AddObserver(itk::IterationEvent(), [&](const itk::EventObject &) {
    method->SetAbortGenerateData(method->GetStatus().iteration == 70);
  });
  EXPECT_THROW(method->Update(), itk::ProcessAborted);
  EXPECT_EQ(method->GetTransform(), nullptr);
  EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, 0);

  method->RemoveObserver(tag);
  method->SetParameterMaps({ Stage("rigid") });
  EXPECT_LT(ErrorAfter(*method), 0.1);
}

TEST(Method, TakesPointsAndNumberedImages)
{
  const auto method = MakeMethod(
    { Stage("affine", "(Transform SimilarityTransform) (Metric CorrespondingPointsEuclideanDistanceMetric)") });
  Method::PointListType fixed;
  Method::PointListType moving;
  for (const Coordinates & point : { Coordinates{ -20, 5 }, Coordinates{ 15, 20 }, Coordinates{ 10, -25 } })
  {
    fixed.push_back(ocl::ToPoint<double, 2>(point));
    moving.push_back(ocl::ToPoint<double, 2>(turned(point)));
  }
  method->SetCorrespondingPoints(fixed, moving);
  EXPECT_LT(ErrorAfter(*method), 0.3);

  method->SetFixedImage(MakePlane<FloatPlane>(turned), 2);
  EXPECT_TRUE(Mentions(ErrorOf([&] { method->Update(); }), { "FixedImage2 is set, but not FixedImage1" }));
  method->SetFixedImage(MakePlane<FloatPlane>(turned), 1);
  EXPECT_TRUE(Mentions(ErrorOf([&] { method->Update(); }), { "for 3 metrics" }));
}

TEST(Method, ResamplesOnTheHostIfTold)
{
  OclRuntime::SetForceSeparateMemory(true);
  for (const bool usesDevice : { true, false })
  {
    OclRuntime::ResetStatistics();
    MakeMethod({ Stage("rigid",
                       std::string("(Resampler OpenCLResampler) (OpenCLResamplerUseOpenCL ") +
                         (usesDevice ? "true)" : "false)")) })
      ->Update();
    EXPECT_EQ(OclRuntime::GetStatistics().Downloads, usesDevice);
  }
}
} // namespace test::registration
