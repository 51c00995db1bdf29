// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "faults/FaultLayer.h"
#include "support/Compare.h"
#include "support/Fields.h"

#include "itkOclDemonsRegistrationFilter.h"
#include "itkOclDiffeomorphicDemonsRegistrationFilter.h"

#include "detail/itkOclOpenCL.h"
#include "itkImageRegionIteratorWithIndex.h"
#include "itkMultiResolutionPDEDeformableRegistration.h"
#include "itkNearestNeighborInterpolateImageFunction.h"

namespace test
{
namespace
{
using itk::OclRuntime;

/** Waves on a ramp, seen through a smooth deformation of the given size. */
template <typename TImage>
typename TImage::Pointer
MakeScene(const Shape & shape, const ocl::Coordinates & origin, double deformation)
{
  auto image = TImage::New();
  SetShape(*image, shape);
  image->Allocate();
  for (itk::ImageRegionIteratorWithIndex<TImage> pixel(image, image->GetBufferedRegion()); !pixel.IsAtEnd(); ++pixel)
  {
    const auto point = image->template TransformIndexToPhysicalPoint<double>(pixel.GetIndex());
    double     value = 120;
    for (unsigned int axis = 0; axis < TImage::ImageDimension; ++axis)
    {
      const double across = point[(axis + 1) % TImage::ImageDimension] - origin[(axis + 1) % TImage::ImageDimension];
      value += 38 * std::sin(0.3 * (point[axis] - origin[axis] + deformation * std::cos(0.11 * across)) + axis);
    }
    pixel.Set(static_cast<typename TImage::PixelType>(value));
  }
  return image;
}

template <template <typename, typename, typename> class TOurs,
          template <typename, typename, typename>
          class TStock,
          typename TImage,
          typename TField>
struct DemonsTwins : Twins<TOurs<TImage, TImage, TField>, TStock<TImage, TImage, TField>>
{
  using Stock = TStock<TImage, TImage, TField>;
  using Field = TField;

  DemonsTwins(const Shape & fixedShape, const Shape & movingShape, unsigned int iterations)
    : DemonsTwins::Twins(nullptr)
    , fixed(MakeScene<TImage>(fixedShape, fixedShape.origin, 0))
    , moving(MakeScene<TImage>(movingShape, fixedShape.origin, 1.5))
  {
    this->Configure([&](Stock & filter) {
      filter.SetFixedImage(fixed);
      filter.SetMovingImage(moving);
      filter.SetNumberOfIterations(iterations);
      // The diffeomorphic filter would refuse a moving image on another grid.
      filter.SetCoordinateTolerance(1e9);
      filter.SetDirectionTolerance(1e9);
    });
  }

  DemonsTwins(std::initializer_list<std::int64_t> size, unsigned int iterations)
    : DemonsTwins(ShapeOfSize(size), ShapeOfSize(size), iterations)
  {}

  /** The bound is a share of the field's range, and of each measure. */
  void
  ExpectAgreement(double bound) const
  {
    const Snapshot expected = this->UpdateStock();
    this->ours->Update();
    EXPECT_TRUE(Matches(Snapshot(*this->ours->GetOutput()), expected, { bound * expected.Range() }));
    EXPECT_EQ(this->ours->GetElapsedIterations(), this->stock->GetElapsedIterations());
    EXPECT_NEAR(this->ours->GetMetric(), this->stock->GetMetric(), bound * this->stock->GetMetric());
    EXPECT_NEAR(this->ours->GetRMSChange(), this->stock->GetRMSChange(), bound * this->stock->GetRMSChange());
  }

  /** Each filter calls the function with itself after each iteration. */
  void
  Observe(const std::function<void(Stock &)> & observe) const
  {
    this->Configure([&observe](Stock & filter) {
      filter.AddObserver(itk::IterationEvent(), [&filter, observe](const itk::EventObject &) { observe(filter); });
    });
  }

  typename TImage::Pointer fixed;
  typename TImage::Pointer moving;
};

template <typename TImage, typename TField>
using AdditiveTwins = DemonsTwins<itk::OclDemonsRegistrationFilter, itk::DemonsRegistrationFilter, TImage, TField>;
template <typename TImage, typename TField>
using DiffeomorphicTwins = DemonsTwins<itk::OclDiffeomorphicDemonsRegistrationFilter,
                                       itk::DiffeomorphicDemonsRegistrationFilter,
                                       TImage,
                                       TField>;

using Volume = itk::Image<float, 3>;
using VolumeField = FieldOf<float, 3>;
using Additive = AdditiveTwins<Volume, VolumeField>;
using Diffeomorphic = DiffeomorphicTwins<Volume, VolumeField>;

using Bytes = itk::OclImage<unsigned char, 2>;
using AdditiveSlices = AdditiveTwins<Bytes, FieldOf<double, 2, itk::OclImage>>;
using DiffeomorphicSlices = DiffeomorphicTwins<itk::Image<float, 2>, FieldOf<double, 2>>;

/** One iteration on oblique, anisotropic grids, with any of the settings that both filters have. */
template <typename TTwins>
void
SweepOneIteration(const std::function<void(typename TTwins::Stock &, Random)> & configure)
{
  Sweep(32, [&](Random & random) {
    // The run needs whole images.
    OclRuntime::SetMemoryLimit(0);
    constexpr unsigned int dimension = TTwins::Field::ImageDimension;
    Shape                  shape = RandomShape(random, dimension, 3);
    for (std::int64_t & side : shape.region.size)
    {
      side = std::min<std::int64_t>(side, dimension == 2 ? 40 : 13);
    }
    const TTwins twins(shape, TurnedShape(random, shape, dimension), 1);
    const auto   initial = random.OneIn(3) ? nullptr : MakeField<typename TTwins::Field>(random, shape, 1);
    twins.Configure([&](auto & filter) {
      Random       same = random;
      const double sigmas[]{ same.Real(0.5, 2), same.Real(0.5, 2), same.Real(0.5, 2), same.Real(0.5, 2) };
      filter.SetInitialDisplacementField(initial);
      filter.SetSmoothDisplacementField(!same.OneIn(3));
      filter.SetStandardDeviations(sigmas);
      filter.SetSmoothUpdateField(same.OneIn(2));
      filter.SetUpdateFieldStandardDeviations(sigmas + 1);
      filter.SetMaximumError(same.Pick({ 0.1, 0.01 }));
      filter.SetMaximumKernelWidth(same.Pick({ 30, 3 }));
      filter.SetIntensityDifferenceThreshold(same.Pick({ 0.001, 7.5 }));
      configure(filter, same);
    });
    // ITK warns of each kernel that it cuts short.
    WarningsOf([&] { twins.ExpectAgreement(1e-4); });
  });
}

const auto ChooseAdditive = [](auto & filter, Random random) { filter.SetUseMovingImageGradient(random.OneIn(2)); };

const auto ChooseDiffeomorphic = [](auto & filter, Random random) {
  filter.SetUseGradientType(static_cast<itk::ESMDemonsRegistrationFunctionEnums::Gradient>(random.Integer(0, 3)));
  filter.SetUseFirstOrderExp(random.OneIn(4));
  filter.SetMaximumUpdateStepLength(random.Pick({ 0.0, 0.2, 0.5, 2.0 }));
};

TEST(Demons, OneIteration)
{
  SweepOneIteration<Additive>(ChooseAdditive);
  SweepOneIteration<AdditiveSlices>(ChooseAdditive);
}

TEST(Demons, OneDiffeomorphicIteration)
{
  SweepOneIteration<Diffeomorphic>(ChooseDiffeomorphic);
  SweepOneIteration<DiffeomorphicSlices>(ChooseDiffeomorphic);
}

TEST(Demons, TheMovingGradientEndsAtTheEdgeOfTheSameGrid)
{
  const Additive twins({ 9, 8, 7 }, 1);
  twins.Configure([](auto & filter) { filter.UseMovingImageGradientOn(); });
  twins.ExpectAgreement(1e-4);
}

TEST(Demons, TheWarpedImageHasTheMovingImagesType)
{
  const DiffeomorphicTwins<Bytes, FieldOf<float, 2>> twins({ 19, 17 }, 1);
  // These pixels count as outside.
  std::fill_n(twins.moving->GetBufferPointer() + 100, 50, 255);
  // Quarters of a pixel are exact in float, so round-off does not decide a truncation.
  Random     random(1);
  const auto initial = MakeField<FieldOf<float, 2>>(random, ShapeOfSize({ 19, 17 }), 0);
  initial->FillBuffer(itk::Vector<float, 2>(0.25F));
  twins.Configure([&initial](auto & filter) { filter.SetInitialDisplacementField(initial); });
  twins.ExpectAgreement(1e-4);
}

TEST(Demons, ImagesThatDoNotMeetGiveNoMetric)
{
  Shape far = ShapeOfSize({ 9, 8, 7 });
  far.origin[0] = 1000;
  const Diffeomorphic twins(ShapeOfSize({ 9, 8, 7 }), far, 2);
  twins.ExpectAgreement(0);
  EXPECT_EQ(twins.ours->GetMetric(), std::numeric_limits<double>::max());
}

template <typename TTwins>
void
ExpectTheSameRun()
{
  const TTwins        twins({ 21, 18, 15 }, 20);
  std::vector<double> metrics;
  twins.Observe([&metrics](auto & filter) { metrics.push_back(filter.GetMetric()); });
  twins.ExpectAgreement(1e-3);
  ASSERT_EQ(metrics.size(), 40U);
  for (std::size_t iteration = 0; iteration < 20; ++iteration)
  {
    EXPECT_NEAR(metrics[20 + iteration], metrics[iteration], 1e-3 * metrics[iteration]);
  }
  EXPECT_LT(metrics.back(), metrics.front() / 10);
}

TEST(Demons, WholeRuns)
{
  ExpectTheSameRun<Additive>();
  ExpectTheSameRun<Diffeomorphic>();
}

TEST(Demons, InsideTheStockMultiResolutionMethod)
{
  const Diffeomorphic   twins({ 24, 20, 16 }, 0);
  std::vector<Snapshot> fields;
  twins.Configure([&](auto & filter) {
    const auto method = itk::MultiResolutionPDEDeformableRegistration<Volume, Volume, VolumeField>::New();
    method->SetRegistrationFilter(&filter);
    method->SetFixedImage(twins.fixed);
    method->SetMovingImage(twins.moving);
    method->SetNumberOfLevels(2);
    method->SetNumberOfIterations(itk::Array<unsigned int>(2, 5));
    method->Update();
    fields.emplace_back(*method->GetOutput());
  });
  EXPECT_EQ(twins.ours->GetLastExecutionSite(), itk::OclExecutionSite::Device);
  EXPECT_TRUE(Matches(fields[0], fields[1], { 1e-3 * fields[1].Range() }));
}

TEST(Demons, EndsAsTheStockFilterDoes)
{
  const Additive converging({ 13, 11, 9 }, 100);
  converging.Configure([](auto & filter) { filter.SetMaximumRMSError(0.1); });
  converging.ExpectAgreement(1e-3);
  EXPECT_LT(converging.ours->GetElapsedIterations(), 100U);

  const Diffeomorphic stopped({ 13, 11, 9 }, 100);
  stopped.Observe([](auto & filter) { filter.GetElapsedIterations() == 3 ? filter.StopRegistration() : void(); });
  for (int run = 0; run < 2; ++run)
  {
    stopped.Configure([](auto & filter) { filter.Modified(); });
    stopped.ExpectAgreement(1e-3);
    EXPECT_EQ(stopped.ours->GetElapsedIterations(), 3U);
  }

  const Additive none({ 5, 4, 3 }, 0);
  none.ExpectAgreement(0);
}

TEST(Demons, StartsAgainAfterAnAbort)
{
  const Additive twins({ 13, 11, 9 }, 3);
  const auto     tag = twins.ours->AddObserver(itk::IterationEvent(),
                                           [&twins](const itk::EventObject &) { twins.ours->AbortGenerateDataOn(); });
  EXPECT_THROW(twins.ours->Update(), itk::ProcessAborted);
  twins.ours->RemoveObserver(tag);
  twins.ExpectAgreement(1e-3);
}

TEST(Demons, ObserversSeeAndChangeEverything)
{
  for (const bool isResident : { false, true })
  {
    OclRuntime::SetForceSeparateMemory(true);
    const Diffeomorphic twins({ 13, 11, 9 }, 4);
    twins.ours->SetResidentOutput(isResident);
    const auto            other = MakeScene<Volume>(ShapeOfSize({ 13, 11, 9 }), {}, -1);
    std::vector<Snapshot> fields;
    twins.Observe([&](auto & filter) {
      fields.emplace_back(*filter.GetOutput());
      filter.GetOutput()->GetBufferPointer()[500].Fill(2);
      filter.SetStandardDeviations(0.5 * filter.GetElapsedIterations());
      filter.SetSmoothUpdateField(filter.GetElapsedIterations() == 1);
      filter.SetMovingImage(filter.GetElapsedIterations() == 2 ? other : twins.moving);
    });
    twins.ExpectAgreement(1e-3);
    ASSERT_EQ(fields.size(), 8U);
    for (std::size_t iteration = 0; iteration < 4; ++iteration)
    {
      EXPECT_TRUE(Matches(fields[4 + iteration], fields[iteration], { 1e-3 * fields[iteration].Range() }));
    }
  }
}

TEST(Demons, TheFieldStaysOnTheDevice)
{
  OclRuntime::SetForceSeparateMemory(true);
  const Additive unobserved({ 13, 11, 9 }, 5);
  unobserved.ours->Update();
  EXPECT_EQ(OclRuntime::GetStatistics().Uploads, 2U);
  EXPECT_EQ(OclRuntime::GetStatistics().Downloads, 1U);

  Sweep(1, [](Random &) {
    const AdditiveSlices observed({ 19, 17 }, 5);
    observed.Observe([](auto & filter) { EXPECT_GT(filter.GetMetric(), 0); });
    observed.fixed->MoveToDevice();
    observed.moving->MoveToDevice();
    OclRuntime::ResetStatistics();
    observed.ours->GetOutput()->UpdateOnDevice();
    // The field has doubles, which only the host can make for a device that lacks them.
    const bool hasDouble = OclRuntime::GetDevice().HasDouble;
    EXPECT_EQ(OclRuntime::GetStatistics().Uploads + OclRuntime::GetStatistics().Downloads == 0, hasDouble);
    EXPECT_EQ(observed.ours->GetOutput()->IsOnDevice(), hasDouble);
    observed.ExpectAgreement(1e-3);
  });
}

TEST(Demons, ManualReinitializationGoesOnFromTheLastField)
{
  OclRuntime::SetForceSeparateMemory(true);
  const Additive twins({ 13, 11, 9 }, 2);
  twins.Configure([](auto & filter) { filter.ManualReinitializationOn(); });
  twins.ours->SetResidentOutput(true);
  ocl::UpdateOnDevice(*twins.ours->GetOutput());
  twins.stock->Update();

  int iterations = 0;
  twins.Observe([&iterations](auto &) { ++iterations; });
  twins.Configure([](auto & filter) { filter.SetNumberOfIterations(5); });
  twins.ExpectAgreement(1e-3);
  EXPECT_EQ(iterations, 2 * 3);

  const VolumeField::Pointer taken = twins.ours->GetOutput();
  taken->DisconnectPipeline();
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "SetStateToUninitialized()" }));
}

TEST(Demons, TheStockCodeTakesOverFromAnInterpolatorWithNoDeviceForm)
{
  const Additive twins({ 13, 11, 9 }, 4);
  int            iterations = 0;
  twins.Observe([&iterations](Additive::Stock & filter) {
    ++iterations;
    dynamic_cast<Additive::Stock::DemonsRegistrationFunctionType &>(*filter.GetDifferenceFunction())
      .SetMovingImageInterpolator(itk::NearestNeighborInterpolateImageFunction<Volume>::New());
  });
  OclRuntime::SetFallback(itk::OclFallback::Warn);
  EXPECT_EQ(WarningsOf([&] { twins.ExpectAgreement(1e-3); }).size(), 1U);
  EXPECT_EQ(iterations, 2 * 4);

  OclRuntime::SetFallback(itk::OclFallback::Forbid);
  twins.ours->Modified();
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "interpolator", "forbidden" }));
}

TEST(Demons, FallsBackFromAnotherFunctionAndFromASmallBudget)
{
  struct Subclass : Additive::Stock::DemonsRegistrationFunctionType
  {
    using Pointer = itk::SmartPointer<Subclass>;
    itkFactorylessNewMacro(Subclass);
  };
  const auto expectFallback = [](const Additive & twins, const std::string & cause) {
    OclRuntime::SetFallback(itk::OclFallback::Forbid);
    EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { cause, "forbidden" }));
    OclRuntime::SetFallback(itk::OclFallback::Warn);
    EXPECT_EQ(WarningsOf([&] { twins.ExpectAgreement(1e-12); }).size(), 1U);
  };
  const Additive custom({ 9, 8, 7 }, 2);
  custom.ours->SetDifferenceFunction(Subclass::New());
  expectFallback(custom, "difference function");

  OclRuntime::SetMemoryLimit(ocl::SmallestBudget);
  expectFallback(Additive({ 20, 20, 20 }, 2), "ITK_OCL_MEMORY_LIMIT");
}

TEST(Demons, SurvivesAFaultInAnyCall)
{
  OclRuntime::SetForceSeparateMemory(true);
  OclRuntime::SetFallback(itk::OclFallback::Warn);
  const std::uint64_t liveBytes = OclRuntime::GetStatistics().LiveBytes;
  for (const bool isObserved : { false, true })
  {
    const Additive twins({ 7, 6, 5 }, 2);
    std::uint64_t  events = 0;
    const Snapshot expected = twins.UpdateStock();
    if (isObserved)
    {
      twins.Observe([&events](auto &) { ++events; });
    }
    for (const auto call : { faults::Call::Launch, faults::Call::Transfer, faults::Call::Wait })
    {
      bool hasFailed = true;
      for (int passed = 0; hasFailed && !HasFailure(); ++passed)
      {
        events = 0;
        twins.ours->Modified();
        faults::Arm(call, passed, CL_OUT_OF_RESOURCES);
        WarningsOf([&] { twins.ours->Update(); });
        hasFailed = faults::Disarm();
        EXPECT_TRUE(Matches(Snapshot(*twins.ours->GetOutput()), expected, { 1e-4 * expected.Range() }));
        EXPECT_GE(events, isObserved ? 2U : 0U);
        EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, liveBytes);
      }
    }
  }
}

TEST(SmallCases, Demons)
{
  const Diffeomorphic twins({ 7, 5, 3 }, 1);
  twins.ExpectAgreement(1e-4);
  const Additive additive({ 7, 5, 3 }, 1);
  additive.Configure([](auto & filter) { filter.SmoothUpdateFieldOn(); });
  additive.ExpectAgreement(1e-4);
}
} // namespace
} // namespace test
