// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Settings.h"

#include "itkOclDenseRegistrationMethod.h"

#include <chrono>

namespace test
{
namespace
{
using Scan = itk::Image<float, 3>;

/** Along each axis by itself, so that the images are quick to make. No affine map comes near it. */
double
Displace(double at, unsigned int axis, double side)
{
  return at + std::array{ 6.0, -4.5, 3.0 }.at(axis) + side / 100 * std::sin(10 * at / side + axis);
}

/** Texture at every scale, which differs between the axes and fades towards the faces. */
Scan::Pointer
MakeTexture(itk::SizeValueType side, bool isDisplaced)
{
  const auto                        length = static_cast<double>(side);
  std::array<std::vector<float>, 3> waves;
  for (unsigned int index = 0; index < 3 * side; ++index)
  {
    const unsigned int axis = index / side;
    const double       at = isDisplaced ? Displace(index % side, axis, length) : index % side;
    double             value = 6;
    for (int octave = 0; octave < 6; ++octave)
    {
      value += std::sin(at / ((1.5 + 0.2 * axis) * std::pow(2.3, octave)) + octave);
    }
    waves[axis].push_back(std::max(std::sin(at * itk::Math::pi / length) - 0.2, 0.0) * value);
  }

  auto image = Scan::New();
  image->SetRegions({ side, side, side });
  image->Allocate();
  const auto fillLine = [&, pixels = image->GetBufferPointer()](itk::SizeValueType line) {
    std::transform(waves[0].begin(),
                   waves[0].end(),
                   pixels + line * side,
                   [factor = waves[1][line % side] * waves[2][line / side]](float x) { return x * factor; });
  };
  itk::MultiThreaderBase::New()->ParallelizeArray(0, side * side, fillLine, nullptr);
  return image;
}

void
ExpectToFit(itk::SizeValueType side, std::uint64_t budget)
{
  const auto method = itk::OclDenseRegistrationMethod<Scan>::New();
  method->SetFixedImage(MakeTexture(side, true));
  method->SetMovingImage(MakeTexture(side, false));

  itk::OclRuntime::SetMemoryLimit(budget);
  itk::OclRuntime::ReleaseIdleMemory();
  itk::OclRuntime::ResetStatistics();
  const auto start = std::chrono::steady_clock::now();
  method->Update();
  const itk::OclRegistrationQuality & quality = method->GetQuality();
  const itk::OclStatistics            statistics = itk::OclRuntime::GetStatistics();
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << " s, of which start "
            << quality.StartSeconds << ", linear " << quality.LinearSeconds << ", dense " << quality.DenseSeconds
            << ", inverse " << quality.InverseSeconds << "; peak " << (statistics.PeakBytes >> 20) << " MiB, "
            << (statistics.BytesUploaded >> 20) << " MiB up, " << (statistics.BytesDownloaded >> 20) << " MiB down\n";
  EXPECT_LE(statistics.PeakBytes, budget);
  EXPECT_GT(quality.LeastJacobian, 0.05);
  EXPECT_LT(quality.MeanRoundTrip, 0.05);

  const auto length = static_cast<double>(side);
  for (const double share : { 0.3, 1.0 / 3, 0.5, 2.0 / 3, 0.75 })
  {
    const auto              at = static_cast<itk::IndexValueType>(share * length);
    const itk::Point<float> point(static_cast<float>(at));
    const itk::Point<float> there = method->GetTransform()->TransformPoint(point);
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      EXPECT_NEAR(there[axis], Displace(point[axis], axis, length), 0.5) << share;
    }
    EXPECT_LT(method->GetInverseTransform()->TransformPoint(there).EuclideanDistanceTo(point), 0.1) << share;
    const float expected = method->GetFixedImage()->GetPixel({ at, at, at });
    EXPECT_NEAR(method->GetOutput()->GetPixel({ at, at, at }), expected, 0.15 * expected) << share;
  }
}
} // namespace

TEST(LargeDenseRegistration, TwoScansFitAQuarterOfOne)
{
  ExpectToFit(200, 8'000'000);
}

/** It takes about 65 GB of the host's memory. */
TEST(LargeDenseRegistration, TwoBillionVoxelsFitEightGigabytes)
{
  ExpectToFit(1000, 8'000'000'000);
}
} // namespace test
