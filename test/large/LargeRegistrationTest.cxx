// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Settings.h"

#include "itkOclRegistrationMethod.h"

#include <chrono>

namespace test
{
namespace
{
using Scan = itk::Image<float, 3>;

/** Texture at several scales, in an ellipsoid. */
Scan::Pointer
MakeScan(const Scan::PointType::VectorType & shift)
{
  auto image = Scan::New();
  image->SetRegions({ 512, 512, 400 });
  image->Allocate();
  const auto fillSlice = [&shift, pixels = image->GetBufferPointer()](itk::SizeValueType slice) {
    float * pixel = pixels + slice * 512 * 512;
    for (int row = 0; row < 512; ++row)
    {
      for (int column = 0; column < 512; ++column)
      {
        const float x = column - 256 + shift[0];
        const float y = row - 256 + shift[1];
        const float z = slice + shift[2] - 200;
        const float texture =
          std::sin(x / 7 + y / 31) + std::sin(y / 9 - z / 23) + std::sin(z / 6 + x / 43) * std::cos(y / 50);
        *pixel++ = std::max(1 - (x * x + y * y) / 55000 - z * z / 34000, 0.0F) * (400 + 100 * texture);
      }
    }
  };
  itk::MultiThreaderBase::New()->ParallelizeArray(0, 400, fillSlice, nullptr);
  return image;
}
} // namespace

TEST(LargeRegistration, TwoScansFitAQuarterOfOne)
{
  const Scan::PointType::VectorType shift(std::array{ 6.0, -4.5, 3.0 }.data());
  const auto                        method = itk::OclRegistrationMethod<Scan, Scan>::New();
  method->SetFixedImage(MakeScan(shift));
  method->SetMovingImage(MakeScan(shift * 0));
  itk::OclParameterMap spline = itk::OclDefaultParameterMap("bspline");
  spline.Set("FinalGridSpacingInVoxels", { "32" });
  method->SetParameterMaps({ itk::OclDefaultParameterMap("rigid"), spline });

  for (const std::uint64_t mebibytes : { 2048, 850, 100 })
  {
    itk::OclRuntime::SetMemoryLimit(mebibytes << 20);
    itk::OclRuntime::ReleaseIdleMemory();
    itk::OclRuntime::ResetStatistics();
    const auto start = std::chrono::steady_clock::now();
    method->Modified();
    method->Update();
    std::cout << "Within " << mebibytes
              << " MiB: " << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()
              << " s, peak " << (itk::OclRuntime::GetStatistics().PeakBytes >> 20) << " MiB\n";
    EXPECT_LE(itk::OclRuntime::GetStatistics().PeakBytes, mebibytes << 20);
    EXPECT_EQ(itk::OclRuntime::GetStatistics().LiveBytes, 0);
    for (const double place : { 150, 200, 280 })
    {
      const Scan::PointType point(place);
      EXPECT_LT(method->GetTransform()->TransformPoint(point).EuclideanDistanceTo(point + shift), 0.5);
    }
  }
}

TEST(LargeRegistration, TwoBillionVoxelsFitEightGigabytes)
{
  constexpr std::int64_t      side = 1000;
  const itk::ocl::Coordinates shift{ 6, -4.5, 3 };
  const auto                  makeVolume = [](const itk::ocl::Coordinates & offset) {
    std::array<std::vector<float>, 3> waves;
    for (std::int64_t index = 0; index < 3 * side; ++index)
    {
      const double at = static_cast<double>(index % side) + offset[index / side];
      waves[index / side].push_back(std::sin(at * itk::Math::pi / side) * (4 + std::sin(at / 9) + std::sin(at / 41)));
    }
    std::vector<float> pixels(side * side * side);
    for (std::int64_t line = 0; line < side * side; ++line)
    {
      std::transform(waves[0].begin(),
                     waves[0].end(),
                     &pixels[line * side],
                     [factor = waves[1][line % side] * waves[2][line / side]](float x) { return x * factor; });
    }
    return pixels;
  };
  const std::vector<float> fixed = makeVolume(shift);
  const std::vector<float> moving = makeVolume({});

  const itk::ocl::Grid          grid{ { {}, { side, side, side, 1 } },
                             itk::ocl::Affine::Identity(),
                             itk::ocl::Affine::Identity() };
  itk::ocl::RegistrationRequest request;
  request.fixed = { { itk::ocl::ScalarType::Float32, 3, grid, fixed.data() } };
  request.moving = { { itk::ocl::ScalarType::Float32, 3, grid, moving.data() } };
  request.maps = { itk::OclDefaultParameterMap("rigid", 2), itk::OclDefaultParameterMap("bspline", 1) };
  request.maps.back().Erase("FinalGridSpacingInPhysicalUnits");
  request.maps.back().Set("FinalGridSpacingInVoxels", { "200" });

  constexpr std::uint64_t budget = 8'000'000'000;
  itk::OclRuntime::SetMemoryLimit(budget);
  const auto          start = std::chrono::steady_clock::now();
  itk::ocl::Registrar registrar(request);
  registrar.Run();
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << " s, peak "
            << (itk::OclRuntime::GetStatistics().PeakBytes >> 20) << " MiB\n";
  EXPECT_LE(itk::OclRuntime::GetStatistics().PeakBytes, budget);

  const auto   found = registrar.GetTransform();
  const auto & transform = dynamic_cast<const itk::Transform<double, 3, 3> &>(*found);
  for (const double place : { 300, 500, 650 })
  {
    const Scan::PointType point(place);
    EXPECT_LT(transform.TransformPoint(point).EuclideanDistanceTo(point + Scan::PointType::VectorType(shift.data())),
              0.5);
  }
}
} // namespace test
