// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Resampling.h"
#include "support/Transforms.h"

#include "detail/itkOclDeviceScope.h"
#include "itkOclShrinkImageFilter.h"
#include "itkOclTransformToDisplacementFieldFilter.h"

#include "itkDisplacementFieldTransform.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

// Vector images and displacement fields that stay on the device.

namespace test
{
namespace
{
using itk::OclRuntime;

void
ExpectTransfers(std::uint64_t uploads, std::uint64_t downloads)
{
  EXPECT_EQ(OclRuntime::GetStatistics().Uploads, uploads);
  EXPECT_EQ(OclRuntime::GetStatistics().Downloads, downloads);
  OclRuntime::ResetStatistics();
}

using Vectors = itk::VectorImage<float, 3>;
using ResidentVectors = itk::OclVectorImage<float, 3>;

template <typename TMiddle>
void
ExpectChainToMoveVectorsOnce()
{
  OclRuntime::SetForceSeparateMemory(true);
  const auto input = MakeImage<Vectors>({ 23, 19, 17 });
  const auto first = itk::OclShrinkImageFilter<Vectors, TMiddle>::New();
  first->SetResidentOutput(true);
  first->SetInput(input);
  const auto second = itk::OclShrinkImageFilter<TMiddle, Vectors>::New();
  second->SetInput(first->GetOutput());
  second->Update();
  ExpectTransfers(1, 1);
  EXPECT_TRUE(Matches(Snapshot(*second->GetOutput()), Snapshot(*input)));
  EXPECT_TRUE(dynamic_cast<const ResidentVectors &>(*first->GetOutput()).IsOnDevice());

  // A stock consumer finds the pixels on the host.
  const auto writer = itk::ImageFileWriter<TMiddle>::New();
  writer->SetInput(first->GetOutput());
  writer->SetFileName(testing::TempDir() + "resident-vectors.mha");
  writer->Update();
  ExpectTransfers(0, 1);
  const auto reader = itk::ImageFileReader<TMiddle>::New();
  reader->SetFileName(writer->GetFileName());
  reader->Update();
  std::remove(writer->GetFileName());
  EXPECT_TRUE(Matches(Snapshot(*reader->GetOutput()), Snapshot(*input)));
}

TEST(ResidentVectors, AChainMovesThemOnceEachWay)
{
  ExpectChainToMoveVectorsOnce<ResidentVectors>();
  ExpectChainToMoveVectorsOnce<Vectors>();
}

TEST(ResidentVectors, AccessorsDownloadThem)
{
  OclRuntime::SetForceSeparateMemory(true);
  const auto                       image = MakeImage<ResidentVectors>({ 5, 4, 3 });
  const Snapshot                   before(*image);
  const ResidentVectors::IndexType index{ 4, 3, 2 };
  image->MoveToDevice();
  EXPECT_TRUE(image->IsOnDevice());
  EXPECT_EQ(image->GetPixel(index)[2], before.values.back());
  image->MoveToDevice();
  EXPECT_EQ(itk::ImageRegionConstIterator<ResidentVectors>(image, image->GetBufferedRegion()).Get()[1],
            before.values[1]);
  ExpectTransfers(2, 2);
  EXPECT_TRUE(Matches(Snapshot(*image), before));
}

/** A field made on the device from a spline, and a resident image to resample with it. */
template <typename TValue>
struct ResidentField
{
  using Image = itk::OclImage<float, 3>;
  using Field = itk::OclImage<itk::Vector<TValue, 3>, 3>;
  using Make = Transforms<TValue, 3>;

  ResidentField(Random & random, const Shape & shape)
    : spline(Make::Spline(random, shape, 3, true))
    , input(MakeImage<Image>(random, shape))
  {
    OclRuntime::SetForceSeparateMemory(true);
    sampler->SetTransform(spline);
    sampler->SetReferenceImage(input);
    sampler->UseReferenceImageOn();
    sampler->GetOutput()->UpdateOnDevice();
    transform->SetDisplacementField(sampler->GetOutput());
  }

  /** Resamples with no transfer, and then compares with the stock filter. */
  void
  ExpectNoTransfer(const itk::Transform<TValue, 3, 3> * whole, const ocl::Region & wanted) const
  {
    const ResampleTwins<Image, Image, TValue> twins(input);
    twins.Configure([whole](auto & filter) { filter.SetTransform(whole); });
    input->MoveToDevice();
    twins.ours->UpdateOutputInformation();
    twins.ours->GetOutput()->SetRequestedRegion(ocl::ToImageRegion<3>(wanted));
    OclRuntime::ResetStatistics();
    twins.ours->GetOutput()->UpdateOnDevice();
    EXPECT_TRUE(sampler->GetOutput()->IsOnDevice());
    if (whole == transform)
    {
      // A field on the host travels as parameters.
      EXPECT_LT(OclRuntime::GetStatistics().ParameterBytes, ocl::LayoutOf(*sampler->GetOutput()).Bytes());
    }
    ExpectTransfers(0, 0);

    // The stock filter's threads are the first to need the field on the host.
    const Snapshot expected = twins.UpdateStock();
    EXPECT_TRUE(Matches(
      Snapshot(*twins.ours->GetOutput()), expected, twins.SparingTies(InterpolationTolerance(Snapshot(*input)))));
    sampler->GetOutput()->MoveToDevice();
  }

  using Sampler = itk::OclTransformToDisplacementFieldFilter<Field, TValue>;
  using Transform = itk::DisplacementFieldTransform<TValue, 3>;
  typename Make::Pointer      spline;
  Image::Pointer              input;
  typename Sampler::Pointer   sampler{ Sampler::New() };
  typename Transform::Pointer transform{ Transform::New() };
};

template <typename TValue>
void
ExpectFieldToStayOnDevice()
{
  Random                      random(1);
  const Shape                 shape = ShapeOfSize({ 37, 29, 23 });
  const ResidentField<TValue> field(random, shape);
  field.ExpectNoTransfer(field.transform, shape.region);
  field.ExpectNoTransfer(field.transform, { { 3, 4, 5, 0 }, { 5, 4, 3, 1 } });
  field.ExpectNoTransfer(
    Transforms<TValue, 3>::Compose({ field.transform.GetPointer(), field.spline, field.transform.GetPointer() }),
    shape.region);
}

TEST(ResidentField, GoesIntoTheResamplerWithNoTransfer)
{
  ExpectFieldToStayOnDevice<float>();
  if (OclRuntime::GetDevice().HasDouble)
  {
    ExpectFieldToStayOnDevice<double>();
  }
}

TEST(ResidentField, GivesTheSameResultAsOnTheHostAtAnyBudget)
{
  Random                     random(1);
  const ResidentField<float> field(random, ShapeOfSize({ 37, 29, 23 }));
  using Image = ResidentField<float>::Image;
  const auto resample = [&] {
    const ResampleTwins<Image, Image, float> twins(field.input);
    twins.ours->SetTransform(field.transform);
    twins.ours->Update();
    return Snapshot(*twins.ours->GetOutput());
  };
  const Snapshot resident = resample();
  field.sampler->GetOutput()->MoveToHost();
  EXPECT_TRUE(Matches(resample(), resident));
  // From a budget that holds little more than the field to one that holds everything.
  const std::uint64_t bytes = ocl::LayoutOf(*field.sampler->GetOutput()).Bytes();
  for (const double share : { 1.05, 1.4, 2.0, 4.0 })
  {
    OclRuntime::SetMemoryLimit(static_cast<std::uint64_t>(share * bytes));
    field.sampler->GetOutput()->MoveToDevice();
    EXPECT_TRUE(Matches(resample(), resident, { 1e-5 * resident.Range() })) << share;
  }
}

TEST(ResidentField, ServesTheStockCode)
{
  Random                     random(1);
  const ResidentField<float> field(random, ShapeOfSize({ 9, 7, 5 }));
  const auto                 copier = ResidentField<float>::Sampler::New();
  copier->SetTransform(field.transform);
  copier->SetReferenceImage(field.input);
  copier->UseReferenceImageOn();
  ocl::RunOnHost([&] { copier->Update(); });
  EXPECT_EQ(copier->GetLastExecutionSite(), itk::OclExecutionSite::Host);
  EXPECT_TRUE(Matches(Snapshot(*copier->GetOutput()), Snapshot(*field.sampler->GetOutput()), { 1e-5 }));
}

TEST(SmallCases, ResidentField)
{
  Random                     random(1);
  const Shape                shape = ShapeOfSize({ 9, 7, 5 });
  const ResidentField<float> field(random, shape);
  field.ExpectNoTransfer(field.transform, shape.region);
  field.ExpectNoTransfer(Transforms<float, 3>::Compose({ field.transform.GetPointer(), field.spline }), shape.region);
}
} // namespace
} // namespace test
