// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"
#include "support/Fields.h"

#include "itkOclComposeDisplacementFieldsImageFilter.h"
#include "itkOclDisplacementFieldJacobianDeterminantFilter.h"
#include "itkOclWarpImageFilter.h"

namespace test
{
namespace
{
using itk::OclRuntime;

using ResidentVolume = itk::OclImage<float, 3>;
using ResidentField = FieldOf<float, 3, itk::OclImage>;
using Slice = itk::Image<short, 2>;
using SliceField = FieldOf<double, 2>;

template <typename TImage, typename TField>
struct WarpTwins : Twins<itk::OclWarpImageFilter<TImage, TImage, TField>, itk::WarpImageFilter<TImage, TImage, TField>>
{
  /** The input lies on a grid of its own. */
  WarpTwins(Random & random, const Shape & output, const Shape & fieldShape)
    : WarpTwins::Twins(MakeImage<TImage>(random, TurnedShape(random, output, TImage::ImageDimension)))
    , field(MakeField<TField>(random, fieldShape, 2))
  {
    const auto reference = TImage::New();
    SetShape(*reference, output);
    this->Configure([&](auto & filter) {
      filter.SetDisplacementField(field);
      filter.SetOutputParametersFromImage(reference);
    });
  }

  Tolerance
  GetTolerance() const
  {
    return InterpolationTolerance(Snapshot(*this->stock->GetInput()));
  }

  typename TField::Pointer field;
};

template <typename TField>
struct ComposeTwins
  : Twins<itk::OclComposeDisplacementFieldsImageFilter<TField>, itk::ComposeDisplacementFieldsImageFilter<TField>>
{
  ComposeTwins(Random & random, const Shape & shape)
    : ComposeTwins::Twins(nullptr)
    , displacements(MakeField<TField>(random, shape, 3))
    , warping(MakeField<TField>(random, shape, 2))
  {
    this->Configure([this](auto & filter) {
      filter.SetDisplacementField(displacements);
      filter.SetWarpingField(warping);
    });
  }

  template <template <typename, typename> class TInterpolator>
  void
  SetInterpolator() const
  {
    this->Configure([](auto & filter) {
      filter.SetInterpolator(TInterpolator<TField, typename TField::PixelType::ValueType>::New());
    });
  }

  Tolerance
  GetTolerance() const
  {
    return InterpolationTolerance(Snapshot(*displacements));
  }

  typename TField::Pointer displacements;
  typename TField::Pointer warping;
};

template <typename TField, typename TReal>
using JacobianTwins = Twins<itk::OclDisplacementFieldJacobianDeterminantFilter<TField, TReal>,
                            itk::DisplacementFieldJacobianDeterminantFilter<TField, TReal>>;

/** The resampler's tests cover the kernels for a CPU's memory, which take long to compile. */
void
SweepAsOnAGpu(int seeds, const std::function<void(Random &)> & check)
{
  Sweep(seeds, [&check](Random & random) {
    OclRuntime::SetForceSeparateMemory(true);
    check(random);
  });
}

template <typename TImage, typename TField>
void
SweepWarp()
{
  constexpr unsigned int dimension = TImage::ImageDimension;
  SweepAsOnAGpu(18, [](Random & random) {
    const Shape shape = RandomShape(random, dimension);
    // A turned field leaves the output's corners outside, where its edge repeats.
    const WarpTwins<TImage, TField> twins(
      random, shape, random.OneIn(2) ? shape : TurnedShape(random, shape, dimension));
    twins.Configure([padding = random.Pick({ 0, -77 })](auto & filter) { filter.SetEdgePaddingValue(padding); });
    EXPECT_TRUE(twins.Agree(twins.GetTolerance(), &random));
  });
}

TEST(Warp, Volumes)
{
  SweepWarp<ResidentVolume, ResidentField>();
}

TEST(Warp, SlicesOfIntegers)
{
  SweepWarp<Slice, SliceField>();
}

TEST(Warp, OtherInterpolators)
{
  SweepAsOnAGpu(3, [](Random & random) {
    const Shape                                    shape = ShapeOfSize({ 23, 19, 17 });
    const WarpTwins<ResidentVolume, ResidentField> twins(random, shape, shape);
    twins.Configure(
      [](auto & filter) { filter.SetInterpolator(itk::BSplineInterpolateImageFunction<ResidentVolume>::New()); });
    EXPECT_TRUE(twins.Agree(twins.GetTolerance()));
  });

  Random                             random(1);
  const WarpTwins<Slice, SliceField> labels(random, ShapeOfSize({ 17, 13 }), ShapeOfSize({ 17, 13 }));
  labels.Configure(
    [](auto & filter) { filter.SetInterpolator(itk::NearestNeighborInterpolateImageFunction<Slice>::New()); });
  EXPECT_TRUE(labels.Agree());
}

TEST(Warp, VectorImages)
{
  Random                                                  random(1);
  const WarpTwins<itk::VectorImage<float, 2>, SliceField> twins(
    random, ShapeOfSize({ 17, 13 }), ShapeOfSize({ 17, 13 }));
  std::array<float, 3> padding{ 4, 5, 6 };
  for (const unsigned int length : { 3, 2 })
  {
    twins.Configure([&](auto & filter) { filter.SetEdgePaddingValue({ padding.data(), length }); });
    EXPECT_TRUE(twins.Agree(twins.GetTolerance()));
  }
}

TEST(Warp, TheHostMapsThePlanesThatLieOnTheEdgeOfAnObliqueField)
{
  OclRuntime::SetForceSeparateMemory(true);
  Random random(1);
  Shape  shape = ShapeOfSize({ 17, 13 });
  shape.direction = RandomRotation(random, 2, 1);
  Shape shifted = shape;
  shifted.region.size[1] = 9;
  for (unsigned int row = 0; row < 2; ++row)
  {
    shifted.origin[row] = 3.5 * shape.direction[row][0] + 1.25 * shape.direction[row][1];
  }
  const WarpTwins<Slice, SliceField> twins(random, shape, shifted);
  EXPECT_TRUE(twins.Agree(twins.GetTolerance()));
  EXPECT_EQ(OclRuntime::GetStatistics().PointsMappedOnHost, 13U);
}

TEST(Warp, ThrowsWhereTheStockFilterDoes)
{
  Random                             random(1);
  const WarpTwins<Slice, SliceField> twins(random, ShapeOfSize({ 17, 13 }), ShapeOfSize({ 17, 12 }));
  // ITK 5.2 loses the exceptions of its worker threads.
  twins.stock->SetNumberOfWorkUnits(1);
  // ITK 6 interpolates a field that is smaller than the output.
#ifdef NDEBUG
  const bool interpolates = ErrorOf([&] { twins.stock->Update(); }).empty();
#else
  // An assertion takes the place of the stock filter's exception.
  const bool interpolates = ITK_VERSION_MAJOR >= 6;
#endif
  if (interpolates)
  {
    EXPECT_GE(ITK_VERSION_MAJOR, 6);
    EXPECT_TRUE(twins.Agree(twins.GetTolerance()));
  }
  else
  {
    EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "does not cover" }));
  }
  twins.ours->SetInterpolator(nullptr);
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "SetInterpolator()" }));
}

TEST(Warp, AnUnknownInterpolatorFallsBack)
{
  struct Subclass : itk::LinearInterpolateImageFunction<Slice>
  {
    using Pointer = itk::SmartPointer<Subclass>;
    itkFactorylessNewMacro(Subclass);
  };
  Random                             random(1);
  const WarpTwins<Slice, SliceField> twins(random, ShapeOfSize({ 17, 13 }), ShapeOfSize({ 17, 13 }));
  twins.ours->SetInterpolator(Subclass::New());
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "no device form", "forbidden" }));
  OclRuntime::SetFallback(itk::OclFallback::Warn);
  EXPECT_EQ(WarningsOf([&] { EXPECT_TRUE(twins.Agree()); }).size(), 1U);
}

TEST(ComposeFields, Floats)
{
  SweepAsOnAGpu(12, [](Random & random) {
    Shape shape = RandomShape(random, 3);
    // The stock filter rounds its points to float.
    shape.origin = { 1.5, -2, 0.25 };
    const ComposeTwins<ResidentField> twins(random, shape);
    EXPECT_TRUE(twins.Agree(twins.GetTolerance(), &random));
  });
}

TEST(ComposeFields, DoublesWithEachInterpolator)
{
  SweepAsOnAGpu(9, [](Random & random) {
    const ComposeTwins<SliceField> twins(random, RandomShape(random, 2, 20));
    EXPECT_TRUE(twins.Agree(twins.GetTolerance(), &random));
    twins.SetInterpolator<itk::VectorLinearInterpolateNearestNeighborExtrapolateImageFunction>();
    EXPECT_TRUE(twins.Agree(twins.GetTolerance(), &random));
    twins.SetInterpolator<itk::VectorNearestNeighborInterpolateImageFunction>();
    EXPECT_TRUE(twins.Agree(twins.GetTolerance(), &random));
  });
}

TEST(ComposeFields, NeedsTheFieldInItsInterpolator)
{
  Random                            random(1);
  const ComposeTwins<ResidentField> twins(random, ShapeOfSize({ 7, 6, 5 }));
  twins.Configure([&](auto & filter) { filter.SetInput(twins.warping); });
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "SetDisplacementField()", "forbidden" }));
  OclRuntime::SetFallback(itk::OclFallback::Warn);
  EXPECT_EQ(WarningsOf([&] { EXPECT_TRUE(twins.Agree()); }).size(), 1U);

  twins.Configure([](auto & filter) { filter.GetModifiableInterpolator()->SetInputImage(nullptr), filter.Modified(); });
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.stock->Update(); }), { "not set in" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "not set in", "SetDisplacementField()" }));
}

template <typename TField, typename TReal>
void
SweepJacobian()
{
  Sweep(18, [](Random & random) {
    const JacobianTwins<TField, TReal> twins(MakeField<TField>(random, RandomShape(random, TField::ImageDimension), 2));
    const std::array<TReal, 3>         weights{ 0.5, -2, 3 };
    twins.Configure([&weights, choice = random.Integer(0, 2)](auto & filter) {
      choice == 0 ? filter.SetDerivativeWeights(weights.data()) : filter.SetUseImageSpacing(choice == 1);
    });
    EXPECT_TRUE(twins.Agree({ 1e-5 * twins.UpdateStock().Range() }, &random));
    EXPECT_EQ(twins.ours->GetDerivativeWeights(), twins.stock->GetDerivativeWeights());
  });
}

TEST(JacobianDeterminant, Floats)
{
  SweepJacobian<ResidentField, float>();
}

TEST(JacobianDeterminant, Doubles)
{
  SweepJacobian<SliceField, double>();
}

TEST(FieldFilters, ResidentImagesStayOnTheDevice)
{
  OclRuntime::SetForceSeparateMemory(true);
  Random                                         random(1);
  const Shape                                    shape = ShapeOfSize({ 13, 9, 7 });
  const ComposeTwins<ResidentField>              compose(random, shape);
  const WarpTwins<ResidentVolume, ResidentField> warp(random, shape, shape);
  const JacobianTwins<ResidentField, float>      jacobian(compose.stock->GetOutput());
  warp.stock->SetDisplacementField(compose.stock->GetOutput());
  const Snapshot warped = warp.UpdateStock();
  const Snapshot determinants = jacobian.UpdateStock();

  warp.ours->SetDisplacementField(compose.ours->GetOutput());
  jacobian.ours->SetInput(compose.ours->GetOutput());
  jacobian.ours->SetResidentOutput(true);
  compose.displacements->MoveToDevice();
  compose.warping->MoveToDevice();
  const_cast<ResidentVolume *>(warp.ours->GetInput())->MoveToDevice();
  OclRuntime::ResetStatistics();
  warp.ours->GetOutput()->UpdateOnDevice();
  ocl::UpdateOnDevice(*jacobian.ours->GetOutput());
  EXPECT_EQ(OclRuntime::GetStatistics().Uploads + OclRuntime::GetStatistics().Downloads, 0U);

  EXPECT_TRUE(Matches(Snapshot(*warp.ours->GetOutput()), warped, warp.GetTolerance()));
  EXPECT_TRUE(Matches(Snapshot(*jacobian.ours->GetOutput()), determinants, { 1e-4 * determinants.Range() }));
}

TEST(SmallCases, FieldFilters)
{
  OclRuntime::SetForceSeparateMemory(true);
  Random                                         random(1);
  const Shape                                    shape = ShapeOfSize({ 7, 5, 3 });
  const WarpTwins<ResidentVolume, ResidentField> warp(random, shape, TurnedShape(random, ShapeOfSize({ 3, 2, 1 }), 3));
  EXPECT_TRUE(warp.Agree(warp.GetTolerance()));
  const JacobianTwins<ResidentField, float> jacobian(warp.field);
  EXPECT_TRUE(jacobian.Agree({ 1e-4 }));
}
} // namespace
} // namespace test
