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
  twins.Configure([transform = RandomAffine<double, 2>(random, ShapeOfSize({ 1024, 1024 }))](auto & filter) { filter.SetTransform(transform); });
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
  for (const auto order : { itk::GaussianOrderEnum::ZeroOrder, itk::GaussianOrderEnum::FirstOrder, itk::GaussianOrderEnum::SecondOrder })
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
  EXPECT_TRUE(Mentions(ErrorOf([&] { FindOperation("Cast").ours(input)->Update(); }), { "63 KiB", "at least 64 KiB", "ITK_OCL_MEMORY_LIMIT" }));

  RestartWithBudget(ocl::SmallestBudget);
  const ResampleTwins<FloatVolume> twins(input);
  twins.SetInterpolator<itk::GaussianInterpolateImageFunction<FloatVolume>>([](auto & gaussian) {
    gaussian.SetSigma(itk::FixedArray<double, 3>::Filled(5));
    gaussian.SetAlpha(3);
  });
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "one pixel", "takes", "ITK_OCL_MEMORY_LIMIT" }));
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
} // namespace
} // namespace test
