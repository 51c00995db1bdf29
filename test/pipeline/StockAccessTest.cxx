// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Every way that ITK offers to reach pixels, tried on a resident image, also through a pointer to its base class.

#include "support/Settings.h"

#include "itkOclCastImageFilter.h"
#include "itkOclVectorImage.h"

#include "itkAbsImageAdaptor.h"
#include "itkConstNeighborhoodIterator.h"
#include "itkDisplacementFieldTransform.h"
#include "itkImageBufferRange.h"
#include "itkImageDuplicator.h"
#include "itkImageLinearConstIteratorWithIndex.h"
#include "itkImageRegionRange.h"
#include "itkImageRegionReverseConstIterator.h"
#include "itkImageScanlineConstIterator.h"
#include "itkImageToListSampleAdaptor.h"
#include "itkLinearInterpolateImageFunction.h"
#include "itkShapedImageNeighborhoodRange.h"
#include "itkVectorImageToImageAdaptor.h"

#include <csignal>
#include <future>
#include <map>
#include <numeric>
#include <thread>

namespace test
{
namespace
{
using itk::OclRuntime;
using Resident = itk::OclImage<float, 3>;
using Plain = itk::Image<float, 3>;

constexpr itk::Size<3>  size{ 23, 19, 17 };
constexpr itk::Index<3> place{ 3, 4, 5 };
constexpr int           offset = (5 * 19 + 4) * 23 + 3;

/** Each value is its own offset in the buffer. */
Resident::Pointer
MakeResident(const itk::Size<3> & imageSize = size)
{
  OclRuntime::SetForceSeparateMemory(true);
  auto image = Resident::New();
  image->SetRegions(imageSize);
  image->Allocate();
  std::iota(image->GetBufferPointer(), image->GetBufferPointer() + image->GetPixelContainer()->Size(), 0.0F);
  image->MoveToDevice();
  EXPECT_TRUE(image->IsOnDevice());
  OclRuntime::ResetStatistics();
  return image;
}

template <typename TImage>
std::map<std::string, std::function<double(TImage &)>>
ListReaders()
{
  const itk::ImageRegion<3> pixel(place, { 1, 1, 1 });
  return {
    { "GetPixel", [](TImage & image) { return image.GetPixel(place); } },
    { "operator[]", [](const TImage & image) { return image[place]; } },
    { "buffer", [](TImage & image) { return image.GetBufferPointer()[offset]; } },
    { "container", [](const TImage & image) { return (*image.GetPixelContainer())[offset]; } },
    { "import pointer", [](TImage & image) { return image.GetPixelContainer()->GetImportPointer()[offset]; } },
    { "buffer range", [](TImage & image) { return itk::ImageBufferRange<TImage>(image)[offset]; } },
    { "const buffer range", [](const TImage & image) { return itk::MakeImageBufferRange(&image)[offset]; } },
    { "region range", [=](TImage & image) { return *itk::ImageRegionRange<TImage>(image, pixel).begin(); } },
    { "neighbourhood range",
      [](const TImage & image) {
        const std::vector<itk::Offset<3>> shape(1);
        return float{ itk::ShapedImageNeighborhoodRange<const TImage>(image, place, shape)[0] };
      } },
    { "scanline iterator",
      [=](TImage & image) { return itk::ImageScanlineConstIterator<TImage>(&image, pixel).Get(); } },
    { "iterator with index",
      [=](TImage & image) { return itk::ImageLinearConstIteratorWithIndex<TImage>(&image, pixel).Get(); } },
    { "reverse iterator",
      [=](TImage & image) { return itk::ImageRegionReverseConstIterator<TImage>(&image, pixel).Get(); } },
    { "neighbourhood iterator",
      [=](TImage & image) {
        return itk::ConstNeighborhoodIterator<TImage>({ 1, 1, 1 }, &image, pixel).GetCenterPixel();
      } },
    { "interpolator",
      [](TImage & image) {
        const auto interpolator = itk::LinearInterpolateImageFunction<TImage>::New();
        interpolator->SetInputImage(&image);
        return interpolator->EvaluateAtContinuousIndex(place);
      } },
    { "adaptor",
      [](TImage & image) {
        const auto adaptor = itk::AbsImageAdaptor<TImage, float>::New();
        adaptor->SetImage(&image);
        return adaptor->GetPixel(place);
      } },
    { "list sample",
      [](TImage & image) {
        const auto sample = itk::Statistics::ImageToListSampleAdaptor<TImage>::New();
        sample->SetImage(&image);
        return sample->GetMeasurementVector(offset)[0];
      } },
    { "duplicator",
      [](TImage & image) {
        const auto duplicator = itk::ImageDuplicator<TImage>::New();
        duplicator->SetInputImage(&image);
        duplicator->Update();
        return duplicator->GetOutput()->GetPixel(place);
      } },
    { "growing the buffer",
      [](TImage & image) {
        image.GetPixelContainer()->Reserve(2 * image.GetPixelContainer()->Size());
        return image.GetPixel(place);
      } },
  };
}

template <typename TImage>
void
ExpectEveryReaderDownloadsOnce()
{
  for (const auto & [name, read] : ListReaders<TImage>())
  {
    const auto image = MakeResident();
    EXPECT_EQ(read(*image), offset) << name;
    EXPECT_FALSE(image->IsOnDevice()) << name;
    EXPECT_EQ(image->GetPixel(place), offset) << name;
    EXPECT_EQ(OclRuntime::GetStatistics().Downloads, 1U) << name;
  }
}

TEST(StockAccess, ThroughTheOwnClass)
{
  ExpectEveryReaderDownloadsOnce<Resident>();
}

TEST(StockAccess, APlainImageThatSharesThePixelsGetsThemOnTheHost)
{
  const auto grafted = Plain::New();
  const auto image = MakeResident();
  grafted->Graft(image);
  EXPECT_FALSE(image->IsOnDevice());
  EXPECT_EQ(grafted->GetPixel(place), offset);

  const auto other = MakeResident();
  grafted->SetPixelContainer(static_cast<Plain &>(*other).GetPixelContainer());
  EXPECT_FALSE(other->IsOnDevice());
}

TEST(StockAccess, AllocatingDropsThePixelsWithNoDownload)
{
  const auto image = MakeResident();
  static_cast<Plain &>(*image).Allocate(true);
  EXPECT_EQ(image->GetPixel(place), 0);
  EXPECT_EQ(OclRuntime::GetStatistics().Downloads, 0U);
}

TEST(StockAccess, ACallerMayTakeOverTheBuffer)
{
  auto          image = MakeResident();
  float * const pixels = image->GetBufferPointer();
  image->GetPixelContainer()->ContainerManageMemoryOff();
  image = nullptr;
  EXPECT_EQ(pixels[offset], offset);
  delete[] pixels;
}

#ifdef __linux__
TEST(StockAccess, ThroughTheBaseClass)
{
  ExpectEveryReaderDownloadsOnce<Plain>();
}

TEST(StockAccess, WritesThroughTheBaseClassReachTheNextFilter)
{
  const std::vector<std::function<void(Plain &)>> writers{ [](Plain & image) { image.SetPixel(place, -1); },
                                                           [](Plain & image) { image.FillBuffer(-1); },
                                                           [](Plain & image) {
                                                             itk::ImageBufferRange<Plain>{ image }[offset] = -1;
                                                           } };
  for (const auto & write : writers)
  {
    const auto image = MakeResident();
    write(*image);
    const auto cast = itk::OclCastImageFilter<Resident, itk::Image<short, 3>>::New();
    cast->SetInput(image);
    cast->Update();
    EXPECT_EQ(cast->GetOutput()->GetPixel(place), -1);
  }
}

TEST(StockAccess, ARangeOutlivesADownloadThatOthersAskFor)
{
  const auto                         image = MakeResident();
  const itk::ImageBufferRange<Plain> range(*image);
  EXPECT_TRUE(image->IsOnDevice());
  EXPECT_EQ(image->GetBufferPointer(), range.begin());
  EXPECT_EQ(range[offset], offset);

  const auto                         other = MakeResident();
  const itk::ImageBufferRange<Plain> filled(*other);
  other->FillBuffer(7);
  EXPECT_EQ(filled[offset], 7);
  EXPECT_EQ(OclRuntime::GetStatistics().Downloads, 0U);
}

TEST(StockAccess, NoThreadSeesHalfADownload)
{
  const auto                         image = MakeResident({ 200, 200, 200 });
  const itk::ImageBufferRange<Plain> range(*image);
  std::vector<std::future<bool>>     readers;
  readers.reserve(8);
  for (int reader = 0; reader < 8; ++reader)
  {
    readers.push_back(std::async(std::launch::async, [&range, reader] {
      std::this_thread::sleep_for(std::chrono::milliseconds(2 * reader));
      const std::size_t last = range.size() - 1 - reader;
      return range[last] == static_cast<float>(last);
    }));
  }
  for (auto & reader : readers)
  {
    EXPECT_TRUE(reader.get());
  }
  EXPECT_EQ(OclRuntime::GetStatistics().Downloads, 1U);
}

TEST(StockAccess, OfAVectorImageThroughTheBaseClass)
{
  OclRuntime::SetForceSeparateMemory(true);
  using Vectors = itk::VectorImage<float, 3>;
  const auto adaptor = itk::VectorImageToImageAdaptor<float, 3>::New();
  adaptor->SetExtractComponentIndex(1);
  const std::vector<std::function<float(Vectors &)>> readers{
    [](Vectors & image) { return image.GetPixel(place)[1]; },
    [](Vectors & image) { return image.GetBufferPointer()[2 * offset + 1]; },
    [](Vectors & image) {
      return itk::ImageScanlineConstIterator<Vectors>(&image, { place, { 1, 1, 1 } }).Get()[1];
    },
    [&](Vectors & image) {
      adaptor->SetImage(&image);
      return adaptor->GetPixel(place);
    }
  };
  for (const auto & read : readers)
  {
    const auto image = itk::OclVectorImage<float, 3>::New();
    image->SetRegions(size);
    image->SetVectorLength(2);
    image->Allocate();
    std::iota(image->GetBufferPointer(), image->GetBufferPointer() + image->GetPixelContainer()->Size(), 0.0F);
    image->MoveToDevice();
    ASSERT_TRUE(image->IsOnDevice());
    EXPECT_EQ(read(*image), 2 * offset + 1);
  }
}

TEST(StockAccess, OfAFieldInAStockTransform)
{
  OclRuntime::SetForceSeparateMemory(true);
  const auto field = itk::OclImage<itk::Vector<double, 3>, 3>::New();
  field->SetRegions(size);
  field->Allocate();
  field->FillBuffer(itk::Vector<double, 3>(0.5));
  field->MoveToDevice();
  const auto transform = itk::DisplacementFieldTransform<double, 3>::New();
  transform->SetDisplacementField(field);
  EXPECT_TRUE(field->IsOnDevice());
  EXPECT_EQ(transform->GetParameters()[offset], 0.5);
  EXPECT_EQ(transform->TransformPoint(itk::Point<double, 3>(2.0))[0], 2.5);
}

TEST(StockAccess, OtherFaultsGoWhereTheyWentBefore)
{
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  const auto crash = [](void (*handler)(int)) {
    // This also replaces a sanitizer's.
    std::signal(SIGSEGV, handler);
    const auto image = MakeResident();
    // A stale range. The buffer is still guarded, and has no pixels to download.
    const volatile float * const stale = itk::ImageBufferRange<Plain>(*image).begin();
    image->GetDataManager()->SetDeviceVolume();
    std::exit(static_cast<int>(*stale));
  };
  EXPECT_EXIT(crash(SIG_DFL), testing::KilledBySignal(SIGSEGV), "");
  EXPECT_EXIT(crash([](int) { std::_Exit(3); }), testing::ExitedWithCode(3), "");
}
#endif
} // namespace
} // namespace test
