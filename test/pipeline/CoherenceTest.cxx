// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Resampling.h"

#include "itkOclCastImageFilter.h"
#include "itkOclSmoothingRecursiveGaussianImageFilter.h"

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkMeanImageFilter.h"
#include "itkStreamingImageFilter.h"

#include <future>

namespace test
{
namespace
{
using itk::OclRuntime;
using Source = itk::Image<short, 3>;
using Resident = itk::OclImage<float, 3>;
using Plain = itk::Image<float, 3>;

static_assert(std::is_same_v<Resident::Rebind<short, 2>::Type, itk::ocl::GPUImage<short, 2>>);
static_assert(std::is_same_v<Resident::RebindImageType<short>, itk::OclImage<short, 3>>);

/** Cast, smooth, resample: our filters or the stock ones. */
struct Pipeline
{
  Pipeline(const Source * input, bool isOurs)
  {
    if (isOurs)
    {
      cast = itk::OclCastImageFilter<Source, Resident>::New();
      smooth = itk::OclSmoothingRecursiveGaussianImageFilter<Resident>::New();
      resample = itk::OclResampleImageFilter<Resident, Resident>::New();
    }
    cast->SetInput(input);
    smooth->SetInput(cast->GetOutput());
    resample->SetInput(smooth->GetOutput());
    resample->SetOutputParametersFromImage(input);
    resample->SetOutputOrigin(itk::Point<double, 3>(0.3));
  }

  Snapshot
  Update() const
  {
    resample->Update();
    return Snapshot(*resample->GetOutput());
  }

  using Cast = itk::CastImageFilter<Source, Resident>;
  using Smooth = itk::SmoothingRecursiveGaussianImageFilter<Resident>;
  using Resample = itk::ResampleImageFilter<Resident, Resident>;
  Cast::Pointer     cast{ Cast::New() };
  Smooth::Pointer   smooth{ Smooth::New() };
  Resample::Pointer resample{ Resample::New() };
};

bool
IsAway(const Resident * image)
{
  return image->GetDataManager() && image->GetDataManager()->IsAway();
}

class Coherence : public testing::TestWithParam<bool>
{
protected:
  void
  SetUp() override
  {
    OclRuntime::SetForceSeparateMemory(GetParam());
    isSeparate = !ocl::Job("test").UsesHostMemory();
  }

  void
  ExpectTransfers(std::uint64_t uploads, std::uint64_t downloads) const
  {
    EXPECT_EQ(OclRuntime::GetStatistics().Uploads, isSeparate ? uploads : 0);
    EXPECT_EQ(OclRuntime::GetStatistics().Downloads, isSeparate ? downloads : 0);
    OclRuntime::ResetStatistics();
  }

  Snapshot
  StockSmoothed() const
  {
    stock.smooth->Update();
    return Snapshot(*stock.smooth->GetOutput());
  }

  bool            isSeparate{};
  Source::Pointer input{ MakeImage<Source>({ 23, 19, 17 }) };
  Tolerance       tolerance{ SmoothingTolerance(Snapshot(*input)) };
  Pipeline        ours{ input, true };
  Pipeline        stock{ input, false };
};

TEST_P(Coherence, ChainMovesPixelsOnceEachWay)
{
  ours.resample->Update();
  EXPECT_FALSE(IsAway(ours.resample->GetOutput()));
  EXPECT_EQ(OclRuntime::GetStatistics().BytesUploaded, isSeparate ? 23 * 19 * 17 * sizeof(short) : 0);
  ExpectTransfers(1, 1);
  EXPECT_EQ(IsAway(ours.cast->GetOutput()), isSeparate);
  EXPECT_EQ(IsAway(ours.smooth->GetOutput()), isSeparate);
  EXPECT_TRUE(Matches(ours.Update(), stock.Update(), tolerance));

  ours.smooth->SetSigma(2);
  stock.smooth->SetSigma(2);
  EXPECT_TRUE(Matches(ours.Update(), stock.Update(), tolerance));
  ExpectTransfers(0, 1);
}

TEST_P(Coherence, ResidentOutputOfAPlainType)
{
  const auto toFloat = itk::OclCastImageFilter<Source, Plain>::New();
  toFloat->SetInput(input);
  toFloat->SetResidentOutput(true);
  const auto back = itk::OclCastImageFilter<Plain, Source>::New();
  back->SetInput(toFloat->GetOutput());
  back->Update();
  ExpectTransfers(1, 1);
  EXPECT_EQ(dynamic_cast<const Resident &>(*toFloat->GetOutput()).IsOnDevice(), isSeparate);
  EXPECT_TRUE(Matches(Snapshot(*back->GetOutput()), Snapshot(*input), {}));

  toFloat->SetResidentOutput(false);
  back->SetInput(toFloat->GetOutput());
  back->Update();
  ExpectTransfers(2, 2);
  EXPECT_STREQ(toFloat->GetOutput()->GetNameOfClass(), "Image");

  const auto toResident = itk::OclCastImageFilter<Source, Resident>::New();
  EXPECT_TRUE(toResident->GetResidentOutput());
  EXPECT_TRUE(Mentions(ErrorOf([&] { toResident->SetResidentOutput(false); }), { "Use an Image" }));
}

TEST_P(Coherence, StockFilterBetweenOurs)
{
  std::vector<itk::ProcessObject::Pointer> means;
  for (const Pipeline * pipeline : { &ours, &stock })
  {
    const auto mean = itk::MeanImageFilter<Resident, Resident>::New();
    mean->SetInput(pipeline->smooth->GetOutput());
    pipeline->resample->SetInput(mean->GetOutput());
    means.emplace_back(mean);
  }
  for (const short value : { 0, 30000 })
  {
    input->SetPixel({ 5, 5, 5 }, value);
    input->Modified();
    EXPECT_TRUE(Matches(ours.Update(), stock.Update(), tolerance));
    ExpectTransfers(2, 2);
  }
}

TEST_P(Coherence, StockFilterSharesAnInputWithOurs)
{
  // Our filter pulls its input through a stock filter, which reads the image that is also our reference.
  const auto reader = itk::ResampleImageFilter<Resident, Plain>::New();
  reader->SetInput(ours.smooth->GetOutput());
  reader->SetOutputParametersFromImage(input);
  const auto last = itk::OclResampleImageFilter<Plain, Plain>::New();
  last->SetInput(reader->GetOutput());
  last->SetReferenceImage(ours.smooth->GetOutput());
  last->UseReferenceImageOn();
  last->Update();
  EXPECT_TRUE(Matches(Snapshot(*last->GetOutput()), StockSmoothed(), tolerance));
}

TEST_P(Coherence, AccessorsDownloadWithoutModifying)
{
  Resident * const                          image = ours.smooth->GetOutput();
  const float                               expected = StockSmoothed().At({ 3, 4, 5 }, 0);
  const Resident::IndexType                 index{ 3, 4, 5 };
  const std::vector<std::function<float()>> accessors{
    [&] { return image->GetPixel(index); },
    [&] { return std::as_const(*image)[index]; },
    [&] { return (*image->GetPixelContainer())[image->ComputeOffset(index)]; },
    [&] { return static_cast<Plain *>(image)->GetBufferPointer()[image->ComputeOffset(index)]; },
    [&] {
      return itk::ImageRegionConstIterator<Plain>(image, { index, { 1, 1, 1 } }).Get();
    },
    [&] {
      const auto                            interpolator = itk::LinearInterpolateImageFunction<Resident>::New();
      interpolator->SetInputImage(image);
      return interpolator->EvaluateAtContinuousIndex(index);
    },
    [&] {
      image->SetPixel({ 0, 0, 0 }, 1);
      return static_cast<Plain *>(image)->GetPixel(index);
    },
    [&] {
      image->Update();
      return static_cast<Plain *>(image)->GetPixel(index);
    }
  };
  for (const auto & read : accessors)
  {
    ours.smooth->Modified();
    image->UpdateOnDevice();
    EXPECT_EQ(image->IsOnDevice(), isSeparate);
    const auto time = image->GetMTime();
    EXPECT_NEAR(read(), expected, tolerance.absolute);
    EXPECT_FALSE(image->IsOnDevice());
    EXPECT_EQ(image->GetMTime(), time);
  }
}

TEST_P(Coherence, ManyThreadsShareOneDownload)
{
  Resident * const image = ours.smooth->GetOutput();
  image->UpdateOnDevice();
  std::vector<std::future<Snapshot>> readers(8);
  std::generate(readers.begin(), readers.end(), [image] {
    return std::async(std::launch::async, [image] { return Snapshot(*image); });
  });
  for (auto & reader : readers)
  {
    EXPECT_TRUE(Matches(reader.get(), StockSmoothed(), tolerance));
  }
  ExpectTransfers(1, 1);
}

TEST_P(Coherence, HostWritesAreSeenAndMoveToDeviceSavesUploads)
{
  const auto image = MakeImage<Resident>({ 23, 19, 17 });
  ours.smooth->SetInput(image);
  ours.Update();
  image->FillBuffer(7);
  ours.smooth->Modified();
  EXPECT_NEAR(ours.Update().values.front(), 7, 1e-5);
  ExpectTransfers(2, 2);

  image->MoveToDevice();
  EXPECT_EQ(IsAway(image), isSeparate);
  for (int repeat = 0; repeat < 2; ++repeat)
  {
    ours.smooth->Modified();
    EXPECT_NEAR(ours.Update().values.front(), 7, 1e-5);
  }
  ExpectTransfers(1, 2);

  image->FillBuffer(9);
  EXPECT_EQ(image->GetPixel({ 1, 1, 1 }), 9);
  ExpectTransfers(0, 0);
}

TEST_P(Coherence, GraftsShareThePixels)
{
  const auto     plain = MakeImage<Plain>({ 9, 8, 7 });
  const Snapshot expected(*plain);
  const auto     first = Resident::New();
  first->Graft(plain);
  first->MoveToDevice();
  EXPECT_TRUE(Matches(Snapshot(*plain), expected));

  const auto second = Resident::New();
  second->Graft(first);
  EXPECT_EQ(second->IsOnDevice(), isSeparate);
  first->ReleaseData();
  EXPECT_TRUE(Matches(Snapshot(*second), expected));
  ExpectTransfers(1, 1);
}

TEST_P(Coherence, InPlaceStaysOnTheDevice)
{
  ours.smooth->InPlaceOn();
  EXPECT_TRUE(Matches(ours.Update(), stock.Update(), tolerance));
  ExpectTransfers(1, 1);
  EXPECT_TRUE(ours.cast->GetOutput()->GetDataReleased());

  ours.smooth->Modified();
  ours.smooth->Update();
  EXPECT_TRUE(Matches(Snapshot(*ours.smooth->GetOutput()), StockSmoothed(), tolerance));
  ExpectTransfers(1, 1);
}

TEST_P(Coherence, EndObserversSeePixels)
{
  bool wasOnHost = false;
  ours.smooth->AddObserver(itk::EndEvent(),
                           [&](const itk::EventObject &) { wasOnHost = !IsAway(ours.smooth->GetOutput()); });
  ours.Update();
  EXPECT_TRUE(wasOnHost);
}

TEST_P(Coherence, StreamsAndWrites)
{
  const auto streamer = itk::StreamingImageFilter<Resident, Resident>::New();
  streamer->SetInput(ours.resample->GetOutput());
  streamer->SetNumberOfStreamDivisions(5);
  streamer->Update();
  EXPECT_TRUE(Matches(Snapshot(*streamer->GetOutput()), stock.Update(), tolerance));

  const std::string path = testing::TempDir() + "OclImagingCoherence" + std::to_string(std::random_device()()) + ".mha";
  ours.smooth->GetOutput()->UpdateOnDevice();
  itk::WriteImage(ours.smooth->GetOutput(), path);
  EXPECT_TRUE(Matches(Snapshot(*itk::ReadImage<Resident>(path)), StockSmoothed(), tolerance));
  std::remove(path.c_str());
}

TEST_P(Coherence, MemoryReturnsToWhereItBegan)
{
  const auto start = OclRuntime::GetStatistics().LiveBytes;
  {
    const Pipeline pipeline(input, true);
    for (int repeat = 0; repeat < 500; ++repeat)
    {
      const auto image = MakeImage<Resident>({ 16, 16, 16 });
      image->MoveToDevice();
      Resident::New()->Graft(image);
      pipeline.cast->Modified();
      pipeline.cast->GetOutput()->UpdateOnDevice();
    }
    EXPECT_LE(OclRuntime::GetStatistics().PeakBytes,
              start + 2 * 23 * 19 * 17 * sizeof(float) + 16 * 16 * 16 * sizeof(float));
  }
  EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, start);
}

INSTANTIATE_TEST_SUITE_P(Memory, Coherence, testing::Bool(), [](const auto & test) {
  return test.param ? "Separate" : "Native";
});
} // namespace
} // namespace test
