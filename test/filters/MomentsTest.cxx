// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"

#include "itkOclImageMomentsCalculator.h"

#include "itkEllipseSpatialObject.h"

namespace test
{
namespace
{
using itk::OclRuntime;
using ResidentFloats = itk::OclImage<float, 3>;

template <typename TCalculator>
typename TCalculator::Pointer
Calculate(const typename TCalculator::ImageType * image, const typename TCalculator::SpatialObjectType * mask = nullptr)
{
  auto calculator = TCalculator::New();
  calculator->SetImage(image);
  calculator->SetSpatialObjectMask(mask);
  calculator->Compute();
  return calculator;
}

template <typename TImage>
void
ExpectStockMoments(const TImage * image, const itk::SpatialObject<TImage::ImageDimension> * mask = nullptr)
{
  const auto ours = Calculate<itk::OclImageMomentsCalculator<TImage>>(image, mask);
  const auto stock = Calculate<itk::ImageMomentsCalculator<TImage>>(image, mask);
  const auto distance = [](const auto & a, const auto & b) { return (a - b).GetVnlMatrix().absolute_value_max(); };
  EXPECT_NEAR(ours->GetTotalMass(), stock->GetTotalMass(), 1e-12 * stock->GetTotalMass());
  EXPECT_LT((ours->GetFirstMoments() - stock->GetFirstMoments()).GetNorm(), 1e-9);
  EXPECT_LT((ours->GetCenterOfGravity() - stock->GetCenterOfGravity()).GetNorm(), 1e-9);
  EXPECT_LT(distance(ours->GetSecondMoments(), stock->GetSecondMoments()), 1e-7);
  EXPECT_LT(distance(ours->GetCentralMoments(), stock->GetCentralMoments()), 1e-7);
  EXPECT_LT((ours->GetPrincipalMoments() - stock->GetPrincipalMoments()).GetNorm(), 1e-7 * stock->GetTotalMass());
  EXPECT_LT(distance(ours->GetPrincipalAxes(), stock->GetPrincipalAxes()), 1e-6);
  const auto point = image->GetOrigin();
  EXPECT_LT(ours->GetPhysicalAxesToPrincipalAxesTransform()->TransformPoint(point).EuclideanDistanceTo(
              stock->GetPhysicalAxesToPrincipalAxesTransform()->TransformPoint(point)),
            1e-4);
}

template <typename TImage>
typename TImage::Pointer
MakeMasses(Random & random, Shape shape)
{
  // The stock class subtracts squares of coordinates, and so is no reference far from the origin.
  std::generate(shape.origin.begin(), shape.origin.end(), [&] { return random.Real(-50, 50); });
  auto image = MakeImage<TImage>(random, shape);
  std::generate_n(image->GetBufferPointer(), shape.region.PixelCount(), [&] { return random.Real(1, 200); });
  return image;
}

TEST(Moments, MatchTheStockCalculator)
{
  Sweep(12, [](Random & random) {
    ExpectStockMoments(MakeMasses<itk::Image<unsigned char, 2>>(random, RandomShape(random, 2, 2)).GetPointer());
    const auto image = MakeMasses<ResidentFloats>(random, RandomShape(random, 3, 4));
    ExpectStockMoments(image.GetPointer());
    auto part = image->GetRequestedRegion();
    part.ShrinkByRadius(1);
    image->SetRequestedRegion(part);
    ExpectStockMoments(image.GetPointer());
  });
}

TEST(Moments, SameBytesAtAnyBlockSizeAndOnAResidentImage)
{
  Random     random(1);
  const auto image = MakeMasses<ResidentFloats>(random, ShapeOfSize({ 61, 53, 47 }));
  const auto calculate = [&image] {
    const auto moments = Calculate<itk::OclImageMomentsCalculator<ResidentFloats>>(image);
    return std::tuple(moments->GetTotalMass(), moments->GetCenterOfGravity(), moments->GetCentralMoments());
  };
  OclRuntime::SetForceSeparateMemory(true);
  image->MoveToDevice();
  OclRuntime::ResetStatistics();
  const auto whole = calculate();
  EXPECT_TRUE(image->IsOnDevice());
  EXPECT_EQ(OclRuntime::GetStatistics().Uploads + OclRuntime::GetStatistics().Downloads, 0U);
  image->MoveToHost();
  for (const int doublings : { 0, 3 })
  {
    OclRuntime::SetMemoryLimit(ocl::SmallestBudget << doublings);
    OclRuntime::ResetStatistics();
    EXPECT_EQ(calculate(), whole);
    EXPECT_GT(OclRuntime::GetStatistics().Uploads, 1U);
  }
}

TEST(Moments, AreExactFarFromTheOrigin)
{
  Shape shape = ShapeOfSize({ 3, 1, 1 });
  shape.origin = { 1e9, 0, 0, 0 };
  Random     random(1);
  const auto image = MakeImage<ResidentFloats>(random, shape);
  image->FillBuffer(0.1F);
  const auto moments = Calculate<itk::OclImageMomentsCalculator<ResidentFloats>>(image);
  EXPECT_EQ(moments->GetCenterOfGravity()[0], 1e9 + 1);
  EXPECT_EQ(moments->GetCentralMoments()(0, 0), 2.0 / 3);
}

TEST(Moments, NeedAMass)
{
  const auto image = MakeImage<ResidentFloats>({ 5, 4, 3 });
  image->FillBuffer(0);
  const auto moments = itk::OclImageMomentsCalculator<ResidentFloats>::New();
  moments->SetImage(image);
  EXPECT_TRUE(Mentions(ErrorOf([&] { moments->Compute(); }), { "mass", "zero" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { moments->GetCenterOfGravity(); }), { "Compute()" }));
}

TEST(Moments, ASpatialObjectFallsBack)
{
  Random     random(1);
  const auto image = MakeMasses<ResidentFloats>(random, ShapeOfSize({ 9, 8, 7 }));
  image->SetOrigin(ResidentFloats::PointType(0.0));
  const auto ball = itk::EllipseSpatialObject<3>::New();
  ball->SetRadiusInObjectSpace(5);
  ball->Update();
  EXPECT_TRUE(Mentions(ErrorOf([&] { ExpectStockMoments(image.GetPointer(), ball.GetPointer()); }),
                       { "spatial object", "forbidden" }));
  OclRuntime::SetFallback(itk::OclFallback::Warn);
  EXPECT_EQ(WarningsOf([&] { ExpectStockMoments(image.GetPointer(), ball.GetPointer()); }).size(), 1U);
}

TEST(SmallCases, Moments)
{
  Random random(1);
  ExpectStockMoments(MakeMasses<ResidentFloats>(random, ShapeOfSize({ 13, 5, 3 })).GetPointer());
}
} // namespace
} // namespace test
