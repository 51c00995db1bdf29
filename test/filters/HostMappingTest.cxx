// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Resampling.h"
#include "support/Transforms.h"

#include "itkNearestNeighborInterpolateImageFunction.h"

// Whatever the host maps for the device is reported.

namespace test
{
namespace
{
using itk::OclExecutionSite;
using itk::OclRuntime;
using Volume = itk::Image<float, 3>;

void
ExpectReport(const ResampleTwins<Volume> & twins, std::uint64_t points, OclExecutionSite site)
{
  OclRuntime::ResetStatistics();
  twins.ours->Update();
  EXPECT_EQ(OclRuntime::GetStatistics().PointsMappedOnHost, points);
  EXPECT_EQ(twins.ours->GetLastExecutionSite(), site);
}

TEST(HostMapping, OfAnUnknownTransformIsReported)
{
  const ResampleTwins<Volume> twins(MakeImage<Volume>({ 9, 8, 7 }));
  ExpectReport(twins, 0, OclExecutionSite::Device);
  twins.ours->SetTransform(Transforms<double, 3>::Unknown(false));
  ExpectReport(twins, 9 * 8 * 7, OclExecutionSite::DeviceWithHostMapping);
}

TEST(HostMapping, OfTiesOnAnObliqueGridIsReported)
{
  Random random(1);
  Shape  shape = ShapeOfSize({ 40, 8, 7 });
  shape.direction = RandomRotation(random, 3, 1);
  const ResampleTwins<Volume> twins(MakeImage<Volume>(random, shape));
  for (unsigned int row = 0; row < 3; ++row)
  {
    shape.origin[row] -= shape.direction[row][0] / 2;
  }
  twins.SetOutputShape(shape);
  // The first plane lies on the input's edge.
  ExpectReport(twins, 8 * 7, OclExecutionSite::Device);
  // Every plane lies between two pixels.
  twins.SetInterpolator<itk::NearestNeighborInterpolateImageFunction<Volume>>();
  ExpectReport(twins, 40 * 8 * 7, OclExecutionSite::DeviceWithHostMapping);
}
} // namespace
} // namespace test
