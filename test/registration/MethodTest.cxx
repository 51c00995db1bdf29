// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Phantom.h"
#include "support/Images.h"

#include "itkOclRegistrationMethod.h"
#include "itkOclShrinkImageFilter.h"

#include "itkThinPlateSplineKernelTransform.h"

#include <future>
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

TEST(Method, ARigidityImageSaysWhereThePenaltyHolds)
{
  const auto method = MakeMethod({ Stage("bspline", R"((Metric MattesMutualInformationWithRigidityPenalty)
    (FixedRigidityImageName bones) (NumberOfResolutions 1) (MaximumNumberOfIterations 5) (GridSpacingSchedule 1))") });
  const auto bones = itk::Image<float, 2>::New();
  bones->CopyInformation(method->GetFixedImage());
  bones->SetRegions(method->GetFixedImage()->GetLargestPossibleRegion());
  bones->Allocate();
  method->SetRigidityImage("bones", bones);
  for (const float rigidity : { 0.0F, 1.0F })
  {
    bones->FillBuffer(rigidity);
    bones->Modified();
    method->Update();
    EXPECT_EQ(method->GetStatus().metricValues.at(1) > 0, rigidity > 0);
  }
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

TEST(Method, HasAGetterForEachSetter)
{
  const auto method = Method::New();
  EXPECT_EQ(method->GetFixedImage(), nullptr);
  EXPECT_FALSE(method->GetInitialTransformChain());

  const auto fixed = FloatPlane::New();
  const auto moving = ShortPlane::New();
  const auto fixedMask = Method::MaskImageType::New();
  const auto movingMask = Method::MaskImageType::New();
  method->SetFixedImage(fixed);
  method->SetMovingImage(moving, 1);
  method->SetFixedMask(fixedMask);
  method->SetMovingMask(movingMask);
  EXPECT_EQ(method->GetFixedImage(), fixed.GetPointer());
  EXPECT_EQ(method->GetMovingImage(), nullptr);
  EXPECT_EQ(method->GetMovingImage(1), moving.GetPointer());
  EXPECT_EQ(method->GetFixedMask(), fixedMask.GetPointer());
  EXPECT_EQ(method->GetMovingMask(), movingMask.GetPointer());

  const Method::PointListType one{ ocl::ToPoint<double, 2>({ 1, 2 }), ocl::ToPoint<double, 2>({ 3, 4 }) };
  const Method::PointListType other{ one[1], one[0] };
  method->SetCorrespondingPoints(one, other);
  EXPECT_EQ(method->GetCorrespondingPoints(), std::pair(one, other));

  const itk::OclTransformChain chain(
    { OclParameterMap::Parse("(Transform TranslationTransform) (TransformParameters 5 6)") });
  method->SetInitialTransformChain(chain);
  EXPECT_EQ(method->GetInitialTransformChain().value_or(chain).GetMaps().at(0).GetNumbers("TransformParameters"),
            std::vector({ 5.0, 6.0 }));
  EXPECT_TRUE(method->GetInitialTransformChain());
}

TEST(Method, ResidentImagesStayOnTheDevice)
{
  using Plane = itk::OclImage<float, 2>;
  using Mask = itk::OclImage<unsigned char, 2>;
  OclRuntime::SetForceSeparateMemory(true);
  const PointMap same = Similarity(0, 1, {});
  const auto     inDisc = [](const Coordinates & point) -> double { return std::hypot(point[0], point[1]) < 29; };
  const auto     fixed = MakePlane<Plane>(turned);
  const auto     moving = MakePlane<Plane>(same);
  const auto     fixedMask = MakePlane<Mask>(turned, inDisc);
  const auto     movingMask = MakePlane<Mask>(same, inDisc);
  fixed->GetBufferPointer()[0] = NAN;

  // The moving image comes from a filter.
  const auto copy = itk::OclShrinkImageFilter<Plane, Plane>::New();
  copy->SetInput(moving);
  const auto method = itk::OclRegistrationMethod<Plane, Plane>::New();
  method->SetFixedImage(fixed);
  method->SetMovingImage(copy->GetOutput());
  method->SetFixedMask(fixedMask);
  method->SetMovingMask(movingMask);
  method->SetParameterMaps(
    { Stage("translation", "(AutomaticTransformInitializationMethod CenterOfGravity) (ImagePyramidSchedule 0 0 0 0)"),
      Stage("rigid", "(ErodeMask true)") });
  method->Update();
  EXPECT_LT(Pair(2, turned).ErrorOf(*method->GetTransform()), 0.1);
  const auto               parameters = method->GetTransform()->GetParameters();
  const std::size_t        count = fixed->GetBufferedRegion().GetNumberOfPixels();
  const std::vector<float> pixels(method->GetOutput()->GetBufferPointer(),
                                  method->GetOutput()->GetBufferPointer() + count);

  fixed->MoveToDevice();
  moving->MoveToDevice();
  fixedMask->MoveToDevice();
  movingMask->MoveToDevice();
  copy->Modified();
  OclRuntime::ResetStatistics();
  method->GetOutput()->UpdateOnDevice();
  EXPECT_EQ(OclRuntime::GetStatistics().Uploads, 0);
  EXPECT_EQ(OclRuntime::GetStatistics().Downloads, 0);
  EXPECT_TRUE(fixed->IsOnDevice() && copy->GetOutput()->IsOnDevice() && fixedMask->IsOnDevice() &&
              movingMask->IsOnDevice());
  EXPECT_TRUE(method->GetOutput()->IsOnDevice());
  EXPECT_EQ(method->GetTransform()->GetParameters(), parameters);
  EXPECT_TRUE(std::equal(pixels.begin(), pixels.end(), method->GetOutput()->GetBufferPointer()));

  method->Modified();
  OclRuntime::ResetStatistics();
  method->Update();
  EXPECT_EQ(OclRuntime::GetStatistics().Downloads, 1);
  EXPECT_FALSE(method->GetOutput()->IsOnDevice());
}

TEST(Method, SharesTheBudgetWithFiltersAndOtherRegistrations)
{
  // The budget holds one registration's two images, but not a third.
  using Plane = itk::OclImage<float, 2>;
  constexpr std::uint64_t imageBytes = 600 * 600 * sizeof(float);
  constexpr std::uint64_t budget = 2 * imageBytes + imageBytes / 2;
  Pair                    pair(2, turned);
  pair.moving = pair.fixed = Picture({ 600, 600 }, { 0.12, 0.12 });
  pair.fixed.Fill([](const Coordinates & point) { return Phantom(turned(point)); });
  pair.moving.Fill(Phantom);
  const auto request = pair.Request({ Stage("rigid", "(MaximumStepLength 1) (ImagePyramidSchedule 0 0 0 0)") });

  const auto makeImage = [] {
    auto image = Plane::New();
    image->SetRegions(Plane::SizeType{ { 600, 600 } });
    image->Allocate();
    image->FillBuffer(7);
    return image;
  };
  const auto filter = [&] {
    const auto shrink = itk::OclShrinkImageFilter<Plane, Plane>::New();
    shrink->SetInput(makeImage());
    shrink->Update();
    EXPECT_EQ(shrink->GetOutput()->GetPixel({ 599, 599 }), 7);
  };

  OclRuntime::SetForceSeparateMemory(true);
  const std::vector<double> expected = ParametersOf(request);
  OclRuntime::SetMemoryLimit(budget);
  OclRuntime::ReleaseIdleMemory();
  OclRuntime::ResetStatistics();

  // A resident image makes way.
  const auto resident = makeImage();
  resident->MoveToDevice();
  EXPECT_EQ(ParametersOf(request), expected);
  EXPECT_FALSE(resident->IsOnDevice());
  EXPECT_EQ(resident->GetPixel({ 599, 599 }), 7);

  // An observer may wait for a filter on another thread, as Python's do for their interpreter.
  ocl::Registrar observed(request);
  observed.Run([&](ocl::Registrar::Event event) {
    if (event == ocl::Registrar::Event::LevelEnd)
    {
      std::async(std::launch::async, filter).get();
    }
  });

  auto one = std::async(std::launch::async, ParametersOf, request);
  auto other = std::async(std::launch::async, ParametersOf, request);
  for (const auto * running : { &one, &other })
  {
    while (running->wait_for(std::chrono::milliseconds(1)) != std::future_status::ready)
    {
      filter();
    }
  }
  EXPECT_EQ(one.get(), expected);
  EXPECT_EQ(other.get(), expected);
  EXPECT_LE(OclRuntime::GetStatistics().PeakBytes, budget);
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
