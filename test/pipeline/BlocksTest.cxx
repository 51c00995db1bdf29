#include "support/NewProcess.h"
#include "support/Operations.h"
#include "support/Resampling.h"

#include "itkOclRecursiveGaussianImageFilter.h"

#include "itkInPlaceImageFilter.h"
#include "itkStreamingImageFilter.h"

namespace test
{
namespace
{
using itk::OclRuntime;

void
RestartWithBudget(std::uint64_t bytes)
{
  OclRuntime::SetForceSeparateMemory(true);
  OclRuntime::SetMemoryLimit(bytes);
  OclRuntime::ReleaseIdleMemory();
  OclRuntime::ResetStatistics();
}

TEST(Blocks, EveryOperationGivesTheResultOfOnePiece)
{
  const auto   input = MakeVolume({ 67, 59, 53 });
  const double range = Snapshot(*input).Range();
  for (const Operation & operation : AllOperations())
  {
    SCOPED_TRACE(operation.name);
    RestartWithBudget(0);
    const auto whole = ResultsOf(operation.ours(input));
    EXPECT_TRUE(AllMatch(whole, ResultsOf(operation.stock(input)), operation.tolerance * range));
    for (const std::uint64_t budget : { ocl::LayoutOf(*input).Bytes() / 4, std::size_t{ ocl::SmallestBudget } })
    {
      RestartWithBudget(budget);
      EXPECT_TRUE(AllMatch(ResultsOf(operation.ours(input)), whole, operation.tolerance * range / 10));
      EXPECT_LE(OclRuntime::GetStatistics().PeakBytes, budget);
      EXPECT_GT(OclRuntime::GetStatistics().Uploads, 4);
    }
  }
}

TEST(Blocks, MegabyteBudgetForAMegapixelResampling)
{
  using Picture = itk::OclImage<float, 2>;
  Random                       random(1);
  const auto                   input = MakeImage<Picture>({ 1024, 1024 });
  const ResampleTwins<Picture> twins(input);
  twins.Configure([transform = RandomAffine<double, 2>(random, ShapeOfSize({ 1024, 1024 }))](auto & filter) {
    filter.SetTransform(transform);
  });
  RestartWithBudget(1000000);
  EXPECT_TRUE(twins.Agree(twins.SparingTies(InterpolationTolerance(Snapshot(*input)))));
  EXPECT_LE(OclRuntime::GetStatistics().PeakBytes, 1000000);
  EXPECT_LT(OclRuntime::GetStatistics().BytesUploaded, 3 * ocl::LayoutOf(*input).Bytes());
}

TEST(Blocks, ALineLongerThanTheBudget)
{
  using Stock = itk::RecursiveGaussianImageFilter<FloatVolume>;
  const auto input = MakeImage<FloatVolume>({ 100000, 1, 2 });
  RestartWithBudget(2 * ocl::SmallestBudget);
  for (const auto order :
       { itk::GaussianOrderEnum::ZeroOrder, itk::GaussianOrderEnum::FirstOrder, itk::GaussianOrderEnum::SecondOrder })
  {
    const Twins<itk::OclRecursiveGaussianImageFilter<FloatVolume>, Stock> twins(input);
    twins.Configure([order](Stock & filter) {
      filter.SetSigma(16);
      filter.SetOrder(order);
    });
    EXPECT_TRUE(twins.Agree({ 1e-5 * twins.UpdateStock().Range() }));
  }
}

TEST(Blocks, InPlaceOnSixTenthsOfTheBudget)
{
  const Operation & smoothing = FindOperation("Smoothing");
  for (const double share : { 0.6, 2.0 })
  {
    const auto input = MakeVolume({ 64, 64, 64 });
    const auto expected = ResultsOf(smoothing.stock(input));
    const auto tolerance = smoothing.tolerance * Snapshot(*input).Range();
    const auto filter = smoothing.ours(input);
    dynamic_cast<itk::InPlaceImageFilter<FloatVolume> &>(*filter).InPlaceOn();
    RestartWithBudget(static_cast<std::uint64_t>(static_cast<double>(ocl::LayoutOf(*input).Bytes()) / share));
    EXPECT_TRUE(AllMatch(ResultsOf(filter), expected, tolerance));
    EXPECT_EQ(OclRuntime::GetStatistics().Uploads == 1, share < 1);
  }
}

TEST(Blocks, PressureMovesTheLongestUnusedImageToTheHost)
{
  const std::array images{ MakeVolume({ 64, 64, 64 }), MakeVolume({ 64, 64, 64 }), MakeVolume({ 64, 64, 64 }) };
  const Snapshot   pixels(*images[0]);
  RestartWithBudget(ocl::LayoutOf(*images[0]).Bytes() * 7 / 2);
  for (const auto & image : images)
  {
    image->MoveToDevice();
  }

  const auto cast = FindOperation("Cast").ours(images[0]);
  cast->GetOutput()->UpdateOnDevice();
  EXPECT_TRUE(cast->GetOutput()->IsOnDevice() && images[0]->IsOnDevice() && images[2]->IsOnDevice());
  EXPECT_FALSE(images[1]->IsOnDevice());
  EXPECT_EQ(OclRuntime::GetStatistics().Uploads, 3);
  EXPECT_EQ(OclRuntime::GetStatistics().Downloads, 1);
  EXPECT_TRUE(Matches(Snapshot(*images[1]), pixels));
  EXPECT_TRUE(Matches(Snapshot(*cast->GetOutput()), pixels));

  // The input itself goes when the result does not fit beside it.
  RestartWithBudget(ocl::LayoutOf(*images[0]).Bytes() * 3 / 2);
  EXPECT_TRUE(AllMatch(ResultsOf(FindOperation("Cast").ours(images[0])), { pixels }, 0));
  images[2]->FillBuffer(4);
  EXPECT_EQ(images[2]->GetPixel({ 1, 2, 3 }), 4);
}

TEST(Blocks, TooSmallABudgetIsRefusedWithWhatItTakes)
{
  const auto input = MakeVolume({ 60, 60, 60 });
  RestartWithBudget(ocl::SmallestBudget - 1024);
  EXPECT_TRUE(Mentions(ErrorOf([&] { FindOperation("Cast").ours(input)->Update(); }),
                       { "63 KiB", "at least 64 KiB", "ITK_OCL_MEMORY_LIMIT" }));
}

TEST(Blocks, TheBudgetThatARefusalNamesIsJustEnough)
{
  // The first pixel is a corner, whose window is an eighth of the middle one's.
  const auto                       input = MakeVolume({ 48, 48, 48 });
  const ResampleTwins<FloatVolume> twins(input);
  Shape                            corners = ShapeOfSize({ 3, 3, 3 });
  corners.spacing = { 20, 20, 20, 1 };
  twins.SetOutputShape(corners);
  twins.SetInterpolator<itk::GaussianInterpolateImageFunction<FloatVolume>>([](auto & gaussian) {
    gaussian.SetSigma(itk::FixedArray<double, 3>::Filled(5));
    gaussian.SetAlpha(3);
  });
  RestartWithBudget(ocl::SmallestBudget);
  const std::string error = ErrorOf([&] { twins.ours->Update(); });
  ASSERT_TRUE(Mentions(error, { "one pixel", " takes ", "room for 64 KiB", "ITK_OCL_MEMORY_LIMIT" }));
  const auto named = static_cast<std::uint64_t>(1024 * std::stod(error.substr(error.find(" takes ") + 7)));

  RestartWithBudget(named / 100 * 99);
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "one pixel" }));
  RestartWithBudget(named);
  EXPECT_TRUE(twins.Agree(InterpolationTolerance(Snapshot(*input))));
  EXPECT_LE(OclRuntime::GetStatistics().PeakBytes, named);
}

TEST(Blocks, CoefficientsAndACopiedLevelStayWhereTheyAre)
{
  const auto        input = MakeVolume({ 67, 59, 53 });
  const std::size_t bytes = ocl::LayoutOf(*input).Bytes();
  RestartWithBudget(bytes * 29 / 10);
  FindOperation("SplineCubic").ours(input)->Update();
  EXPECT_GT(OclRuntime::GetStatistics().Uploads, 1);
  EXPECT_EQ(OclRuntime::GetStatistics().BytesDownloaded, bytes);

  RestartWithBudget(bytes);
  FindOperation("GenericPyramid").ours(input)->Update();
  EXPECT_LT(OclRuntime::GetStatistics().BytesDownloaded, bytes);
}

TEST(Blocks, AnImageLargerThanTheLargestBuffer)
{
  if (OclRuntime::GetDevice().Platform != "Portable Computing Language")
  {
    GTEST_SKIP() << "only PoCL can be told to have small buffers";
  }
  const auto report = [] {
    const auto input = FloatVolume::New();
    input->SetRegions(itk::Size<3>{ 512, 512, 260 });
    input->Allocate();
    float * const pixels = input->GetBufferPointer();
    for (std::size_t offset = 0; offset < input->GetBufferedRegion().GetNumberOfPixels(); ++offset)
    {
      pixels[offset] = static_cast<float>(offset % 1000003);
    }
    const auto ours = FindOperation("Shrink").ours(input);
    const auto stock = FindOperation("Shrink").stock(input);
    ours->Update();
    stock->Update();
    const float * const first = stock->GetOutput()->GetBufferPointer();
    const bool          isRight = std::equal(first,
                                    first + stock->GetOutput()->GetBufferedRegion().GetNumberOfPixels(),
                                    ours->GetOutput()->GetBufferPointer());
    const bool          isTooLarge = ocl::LayoutOf(*input).Bytes() > OclRuntime::GetDevice().LargestAllocationBytes;
    return std::string(isRight ? "right" : "wrong") + (isTooLarge ? " in blocks" : " in one piece");
  };
  ExpectInNewProcess(report, "right in blocks", { { "POCL_MEMORY_LIMIT", "1" } });
}

TEST(Blocks, ProgressRisesAndAbortStopsThem)
{
  const auto filter = FindOperation("Smoothing").ours(MakeVolume({ 64, 64, 64 }));
  RestartWithBudget(4 * ocl::SmallestBudget);
  std::vector<float> progress;
  filter->AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) {
    progress.push_back(filter->GetProgress());
    filter->SetAbortGenerateData(progress.back() > 0.7);
  });
  EXPECT_THROW(filter->Update(), itk::ProcessAborted);
  EXPECT_GT(progress.size(), 20);
  EXPECT_TRUE(std::is_sorted(progress.begin(), progress.end()));
  EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, 0);
}

TEST(Streaming, NoFilterPullsTheWholeInput)
{
  const auto input = MakeVolume({ 20, 18, 400 });
  for (const char * name : { "Cast", "Shrink", "DiscreteGaussian", "Derivative", "Smoothing", "SplineCubic", "Field" })
  {
    SCOPED_TRACE(name);
    const Operation &  operation = FindOperation(name);
    const auto         upstream = FindOperation("Cast").stock(input);
    itk::SizeValueType deepest = 0;
    upstream->UpdateOutputInformation();
    upstream->AddObserver(itk::StartEvent(), [&](const itk::EventObject &) {
      deepest = std::max(deepest, upstream->GetOutput()->GetRequestedRegion().GetSize(2));
    });
    const auto filter = operation.ours(upstream->GetOutput());
    const auto streamer = itk::StreamingImageFilter<FloatVolume, FloatVolume>::New();
    streamer->SetInput(filter->GetOutput());
    streamer->SetNumberOfStreamDivisions(10);
    const auto expected = ResultsOf(operation.stock(input));
    const auto tolerance = operation.tolerance * Snapshot(*input).Range();
    EXPECT_TRUE(AllMatch(ResultsOf(streamer), expected, tolerance));
    EXPECT_LT(deepest, 200);

    // The stock code needs more of the input, and gets it.
    const std::string selector = OclRuntime::GetDeviceSelector();
    OclRuntime::SetDeviceSelector("none for streaming");
    OclRuntime::SetFallback(itk::OclFallback::Warn);
    upstream->Modified();
    WarningsOf([&] { EXPECT_TRUE(AllMatch(ResultsOf(streamer), expected, tolerance / 10)); });
    OclRuntime::SetFallback(itk::OclFallback::Forbid);
    OclRuntime::SetDeviceSelector(selector);
  }
}

using StockResampler = itk::ResampleImageFilter<FloatVolume, FloatVolume>;

TEST(Streaming, TheReferenceImageReadsLessOfTheSameInput)
{
  const auto input = MakeVolume({ 20, 18, 16 });
  for (const char * name : { "Affine", "SplineCubic" })
  {
    const Operation & operation = FindOperation(name);
    const auto        expected = ResultsOf(operation.stock(input));
    const auto        reference = FindOperation("Cast").stock(input);
    reference->UpdateOutputInformation();
    reference->GetOutput()->SetRequestedRegion(FloatVolume::RegionType(itk::Size<3>{ 4, 4, 4 }));
    const auto filter = operation.ours(input);
    dynamic_cast<StockResampler &>(*filter).SetReferenceImage(reference->GetOutput());
    dynamic_cast<StockResampler &>(*filter).UseReferenceImageOn();
    EXPECT_TRUE(AllMatch(ResultsOf(filter), expected, operation.tolerance * Snapshot(*input).Range()));
  }
}

/** Like a registration, it has its transform only after an update. */
class TransformSource : public itk::ProcessObject
{
public:
  using Pointer = itk::SmartPointer<TransformSource>;
  itkSimpleNewMacro(TransformSource);

  const StockResampler::DecoratedTransformPointer output = StockResampler::DecoratedTransformType::New();
  StockResampler::TransformType::ConstPointer     result;

protected:
  TransformSource() { this->SetNthOutput(0, output); }

  void
  GenerateData() override
  {
    output->Set(result);
  }
};

TEST(Streaming, TheTransformIsComputedUpstream)
{
  const auto        input = MakeVolume({ 20, 18, 40 });
  const Operation & operation = FindOperation("Affine");
  const auto        upstream = FindOperation("Cast").stock(input);
  upstream->UpdateOutputInformation();
  const auto filter = operation.ours(upstream->GetOutput());
  auto &     resampler = dynamic_cast<StockResampler &>(*filter);
  const auto source = TransformSource::New();
  source->result = resampler.GetTransform();
  source->output->Set(itk::AffineTransform<double, 3>::New());
  resampler.SetTransformInput(source->output);

  filter->UpdateOutputInformation();
  filter->GetOutput()->SetRequestedRegion({ { 8, 8, 4 }, { 4, 4, 4 } });
  filter->Update();
  const Snapshot part(*filter->GetOutput());
  EXPECT_TRUE(Matches(part, ResultsOf(operation.stock(input)).front(), InterpolationTolerance(Snapshot(*input))));
}
} // namespace
} // namespace test
