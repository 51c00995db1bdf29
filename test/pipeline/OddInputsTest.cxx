// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Operations.h"
#include "support/Resampling.h"
#include "support/Transforms.h"

// These are small enough for a simulator, which sees any read out of bounds.

namespace test
{
namespace
{
using itk::OclRuntime;

constexpr float NaN = std::numeric_limits<float>::quiet_NaN();
constexpr float Infinity = std::numeric_limits<float>::infinity();

/** Whether an infinity turns into NaN hangs on the order of a sum. */
std::vector<Snapshot>
WithOneKindOfNonFinite(std::vector<Snapshot> images)
{
  for (Snapshot & image : images)
  {
    std::replace_if(
      image.values.begin(),
      image.values.end(),
      [](long double value) { return !(std::abs(value) < std::numeric_limits<float>::max()); },
      NaN);
  }
  return images;
}

TEST(OddInputs, NonFinitePixelsSpreadAsInItkOrAreRefused)
{
  for (const float odd : { NaN, -Infinity })
  {
    const auto   input = MakeVolume({ 14, 9, 8 });
    const double range = Snapshot(*input).Range();
    input->SetPixel({ 3, 4, 5 }, odd);
    for (const Operation & operation : AllOperations())
    {
      SCOPED_TRACE(operation.name + " of " + std::to_string(odd));
      if (operation.name == "Decomposition" || operation.name == "SplineCubic")
      {
        EXPECT_TRUE(Mentions(ErrorOf([&] { operation.ours(input)->Update(); }), { "NaN or infinite", "Replace" }));
        continue;
      }
      EXPECT_TRUE(AllMatch(WithOneKindOfNonFinite(ResultsOf(operation.ours(input))),
                           WithOneKindOfNonFinite(ResultsOf(operation.stock(input))),
                           operation.tolerance * range));
    }
  }
}

TEST(OddInputs, NaNInALineThatIsCutIsRefused)
{
  OclRuntime::SetForceSeparateMemory(true);
  OclRuntime::SetMemoryLimit(ocl::SmallestBudget);
  const auto input = MakeImage<FloatVolume>({ 1, 1, 9000 });
  input->SetPixel({ 0, 0, 8999 }, NaN);
  EXPECT_TRUE(Mentions(ErrorOf([&] { FindOperation("Derivative").ours(input)->Update(); }), { "NaN or infinite" }));
}

TEST(OddInputs, EmptyImagesAndRegions)
{
  for (const Operation & operation : AllOperations())
  {
    SCOPED_TRACE(operation.name);
    const auto filter = operation.ours(MakeVolume({ 9, 8, 7 }));
    filter->UpdateOutputInformation();
    filter->GetOutput()->SetRequestedRegion({ { 0, 0, 0 }, { 2, 0, 2 } });
    EXPECT_EQ(ErrorOf([&] {
                filter->GetOutput()->PropagateRequestedRegion();
                filter->GetOutput()->UpdateOutputData();
              }),
              "");
    EXPECT_EQ(ErrorOf([&] { filter->UpdateLargestPossibleRegion(); }), "");
  }

  const auto empty = FloatVolume::New();
  empty->SetRegions(FloatVolume::SizeType{ 4, 0, 4 });
  empty->Allocate();
  for (const char * name : { "Cast", "DiscreteGaussian", "Derivative", "Smoothing" })
  {
    const Operation & operation = FindOperation(name);
    EXPECT_EQ(ErrorOf([&] { operation.ours(empty)->Update(); }).empty(),
              ErrorOf([&] { operation.stock(empty)->Update(); }).empty())
      << name;
  }
  const ResampleTwins<FloatVolume> twins(empty);
  twins.SetOutputShape(ShapeOfSize({ 3, 3, 3 }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "empty" }));
}

TEST(OddInputs, SingularAndNonFiniteTransforms)
{
  using Make = Transforms<double, 3>;
  const Shape shape = ShapeOfSize({ 7, 6, 5 });
  const auto  input = MakeVolume({ 7, 6, 5 });
  for (const double odd : { 0.0, 1e12, -1e300, double{ Infinity }, double{ NaN } })
  {
    Random random(2);
    for (const Make::Pointer & transform : { Make::Pointer(RandomAffine<double, 3>(random, shape)),
                                             Make::Spline(random, shape, 3, true),
                                             Make::Field(random, shape, true) })
    {
      SCOPED_TRACE(transform->GetNameOfClass() + (" with " + std::to_string(odd)));
      // The first row of a matrix, or a few nodes at a corner.
      itk::OptimizerParameters<double> parameters;
      parameters = transform->GetParameters();
      std::fill_n(parameters.begin(), 3, odd);
      transform->SetParametersByValue(parameters);

      const ResampleTwins<FloatVolume> twins(input);
      twins.Configure([&](auto & filter) {
        filter.SetTransform(transform);
        filter.SetDefaultPixelValue(-7);
      });
      twins.ours->Update();
      const Snapshot result(*twins.ours->GetOutput());

      // The stock filter's scan-line shortcut and its choice of region are undefined for such numbers.
      const auto interpolator = itk::LinearInterpolateImageFunction<FloatVolume>::New();
      interpolator->SetInputImage(input);
      Snapshot expected = result;
      for (std::size_t offset = 0; offset < expected.values.size(); ++offset)
      {
        FloatVolume::PointType point;
        input->TransformIndexToPhysicalPoint(input->ComputeIndex(static_cast<itk::OffsetValueType>(offset)), point);
        point = transform->TransformPoint(point);
        expected.values[offset] = interpolator->IsInsideBuffer(point) ? interpolator->Evaluate(point) : -7;
      }
      EXPECT_TRUE(Matches(result, expected, InterpolationTolerance(Snapshot(*input))));
    }
  }
}
} // namespace
} // namespace test
