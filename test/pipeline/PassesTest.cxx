// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"

#include "detail/itkOclStatisticsOps.h"
#include "itkOclExecution.h"
#include "itkOclKernel.h"

// Passes with several inputs and outputs, and passes that reduce.

namespace test
{
namespace
{
using itk::OclRuntime;
using ResidentFloats = itk::OclImage<float, 3>;

constexpr const char * SumAndDifference = R"(
kernel void Combine(global const float * a, global const float * b, global float * sum, global float * difference)
{
  const size_t at = get_global_id(0);
  sum[at] = a[at] + b[at];
  difference[at] = a[at] - b[at];
})";

TEST(Passes, SeveralInputsAndOutputs)
{
  Sweep(12, [](Random & random) {
    const Shape      shape = RandomShape(random, 3);
    const auto       make = [&] { return MakeImage<ResidentFloats>(random, shape); };
    const std::array images{ make(), make(), make(), make() };
    const auto & [a, b, sum, difference] = images;
    Snapshot expectedSum(*a);
    Snapshot expectedDifference(*a);
    for (std::size_t at = 0; at < expectedSum.values.size(); ++at)
    {
      expectedSum.values[at] = a->GetBufferPointer()[at] + b->GetBufferPointer()[at];
      expectedDifference.values[at] = a->GetBufferPointer()[at] - b->GetBufferPointer()[at];
    }

    ocl::Execution execution("Combine", random.OneIn(2));
    ocl::Pass      pass{ ocl::LayoutOf(*a), {} };
    pass.otherInputs = { { execution.SourceOf(b.GetPointer()) } };
    pass.otherOutputs = { execution.SinkOf(difference.GetPointer()) };
    pass.runOnAll = [](ocl::Job & job, const ocl::Volumes & inputs, const ocl::Volumes & outputs) {
      ocl::Kernel kernel(job, SumAndDifference, "Combine", {});
      kernel.SetArguments(inputs[0], inputs[1], outputs[0], outputs[1]);
      kernel.Launch(cl::NDRange(outputs[0].ScalarCount()));
    };
    execution.Run(a.GetPointer(), { ocl::GatherPass(pass.output), pass }, sum.GetPointer());
    EXPECT_TRUE(Matches(Snapshot(*sum), expectedSum));
    EXPECT_TRUE(Matches(Snapshot(*difference), expectedDifference));
  });
}

TEST(Passes, OnlyTheLastMayReduce)
{
  const auto     image = MakeImage<ResidentFloats>({ 5, 4, 3 });
  ocl::Execution execution("Reduce", false);
  ocl::Passes    passes(2, ocl::GatherPass(ocl::LayoutOf(*image)));
  passes.front().startReduction = [] {};
  const auto output = MakeImage<ResidentFloats>({ 5, 4, 3 });
  EXPECT_TRUE(
    Mentions(ErrorOf([&] { execution.Run(image.GetPointer(), passes, output.GetPointer()); }), { "must be the last" }));
}

template <typename TImage>
void
ExpectHistogram(Random & random, const Shape & shape, int edgeCount)
{
  const auto     image = MakeImage<TImage>(random, shape);
  const Snapshot pixels(*image);
  // Half of the edges are pixels' own values, so that ties are tested.
  std::vector<double> edges(edgeCount);
  std::generate(edges.begin(), edges.end(), [&] {
    return static_cast<double>(pixels.values[random.Bits() % pixels.values.size()]) + random.Pick({ 0.0, 1e-9 });
  });
  std::sort(edges.begin(), edges.end());
  std::vector<std::uint64_t> expected(edges.size() + 1);
  for (const long double value : pixels.values)
  {
    ++expected[std::upper_bound(edges.begin(), edges.end(), value) - edges.begin()];
  }
  ocl::Execution execution("Histogram", false);
  EXPECT_EQ(ocl::ComputeHistogram(execution, execution.SourceOf(image.GetPointer()), edges), expected);
}

TEST(Passes, Histogram)
{
  Sweep(12, [](Random & random) {
    ExpectHistogram<ResidentFloats>(random, RandomShape(random, 3), random.Pick({ 1, 33, 257 }));
    ExpectHistogram<itk::Image<short, 2>>(random, RandomShape(random, 2), random.Pick({ 2, 64 }));
  });
  Random random(1);
  ExpectHistogram<ResidentFloats>(random, ShapeOfSize({ 40, 30, 20 }), 20000);
}

template <typename TPixel>
void
ExpectEdgesPastTheRangeOf()
{
  using Limits = std::numeric_limits<TPixel>;
  const auto image = MakeImage<itk::Image<TPixel, 2>>({ 7, 3 });
  image->FillBuffer(5);
  image->SetPixel({ { 1, 0 } }, Limits::lowest());
  image->SetPixel({ { 2, 1 } }, Limits::max());

  constexpr double          infinity = std::numeric_limits<double>::infinity();
  const double              far = 4.0 * Limits::max() + 1e10;
  const std::vector<double> edges{ -infinity, -far, 1, 6, far, infinity };
  ocl::Execution            execution("Histogram", false);
  EXPECT_EQ(ocl::ComputeHistogram(execution, execution.SourceOf(image.GetPointer()), edges),
            (std::vector<std::uint64_t>{ 0, 0, 1, 19, 1, 0, 0 }));
}

TEST(Passes, HistogramWithEdgesPastThePixelsRange)
{
  ExpectEdgesPastTheRangeOf<unsigned char>();
  ExpectEdgesPastTheRangeOf<int>();
  ExpectEdgesPastTheRangeOf<unsigned int>();
  ExpectEdgesPastTheRangeOf<float>();
}

TEST(SmallCases, Histogram)
{
  Random random(1);
  ExpectHistogram<ResidentFloats>(random, ShapeOfSize({ 13, 5, 3 }), 9);
}
} // namespace
} // namespace test
