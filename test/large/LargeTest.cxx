// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// These need 40 GB of memory on the host and, for the runs in one piece, as much on the device.

#include "support/Resampling.h"

#include "itkOclCastImageFilter.h"
#include "itkOclDiscreteGaussianImageFilter.h"
#include "itkOclRecursiveGaussianImageFilter.h"
#include "itkOclShrinkImageFilter.h"

#include <chrono>

namespace test
{
namespace
{
using itk::OclRuntime;
using Bytes = itk::Image<std::uint8_t, 3>;

/** No two offsets that differ by a power of two hold the same run of values. */
template <typename TImage>
typename TImage::Pointer
MakeHashedImage(const itk::Size<3> & size)
{
  auto image = TImage::New();
  image->SetRegions(size);
  image->Allocate();
  const auto fillSlice = [&size, pixels = image->GetBufferPointer()](itk::SizeValueType slice) {
    for (std::uint64_t offset = slice * size[0] * size[1]; offset < (slice + 1) * size[0] * size[1]; ++offset)
    {
      pixels[offset] = static_cast<typename TImage::PixelType>((offset * 0x9e3779b97f4a7c15) >> 40);
    }
  };
  itk::MultiThreaderBase::New()->ParallelizeArray(0, size[2], fillSlice, nullptr);
  return image;
}

template <typename TImage>
Snapshot
SnapshotOfPart(const TImage & image, const itk::ImageRegion<3> & region)
{
  const auto part = TImage::New();
  part->CopyInformation(&image);
  part->SetBufferedRegion(region);
  part->Allocate();
  itk::ImageAlgorithm::Copy(&image, part.GetPointer(), region, region);
  return Snapshot(*part);
}

/** Runs ours with no limit and with 2 GB. Compares planes across the axis: the first, the last and three between. */
template <typename TTwins>
void
ExpectStockPlanes(const TTwins & twins, const Tolerance & tolerance, unsigned int axis = 2)
{
  for (const std::uint64_t budget : { 0, 2000000000 })
  {
    OclRuntime::SetMemoryLimit(budget);
    OclRuntime::ReleaseIdleMemory();
    OclRuntime::ResetStatistics();
    twins.ours->GetOutput()->ReleaseData();
    const auto start = std::chrono::steady_clock::now();
    twins.ours->Update();
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    const itk::OclStatistics            counts = OclRuntime::GetStatistics();
    std::cout << twins.ours->GetNameOfClass() << " with a budget of " << budget << ": " << time.count() << " s, peak "
              << counts.PeakBytes << " bytes, " << counts.Downloads << " blocks\n";
    EXPECT_TRUE(budget == 0 || counts.PeakBytes <= budget);

    const itk::ImageRegion<3> whole = twins.ours->GetOutput()->GetLargestPossibleRegion();
    for (int quarter = 0; quarter <= 4; ++quarter)
    {
      itk::ImageRegion<3> plane = whole;
      plane.SetIndex(axis, whole.GetUpperIndex()[axis] * quarter / 4);
      plane.SetSize(axis, 1);
      twins.stock->UpdateOutputInformation();
      twins.stock->GetOutput()->SetRequestedRegion(plane);
      twins.stock->Update();
      const Snapshot expected = SnapshotOfPart(*twins.stock->GetOutput(), plane);
      EXPECT_GT(expected.Range(), 0);
      EXPECT_TRUE(Matches(SnapshotOfPart(*twins.ours->GetOutput(), plane), expected, tolerance));
    }
  }
}

TEST(Large, MoreThanTwoToThe32Voxels)
{
  const itk::Size<3> size{ 2051, 2049, 1031 };
  const auto         input = MakeHashedImage<Bytes>(size);
  const Tolerance    greyLevel{ 0, 1 };

  using Shorts = itk::Image<short, 3>;
  ExpectStockPlanes(Twins<itk::OclCastImageFilter<Bytes, Shorts>, itk::CastImageFilter<Bytes, Shorts>>(input), {});
  {
    const Twins<itk::OclShrinkImageFilter<Bytes, Bytes>, itk::ShrinkImageFilter<Bytes, Bytes>> twins(input);
    twins.Configure([](auto & filter) { filter.SetShrinkFactor(0, 3); });
    ExpectStockPlanes(twins, {});
  }
  {
    const Twins<itk::OclDiscreteGaussianImageFilter<Bytes>, itk::DiscreteGaussianImageFilter<Bytes>> twins(input);
    twins.Configure([](auto & filter) { filter.SetVariance(1.0); });
    ExpectStockPlanes(twins, { 0, 3 });
  }
  for (const unsigned int direction : { 0, 2 })
  {
    const Twins<itk::OclRecursiveGaussianImageFilter<Bytes>, itk::RecursiveGaussianImageFilter<Bytes>> twins(input);
    twins.Configure([direction](auto & filter) { filter.SetDirection(direction); });
    ExpectStockPlanes(twins, greyLevel, direction == 2 ? 1 : 2);
  }

  const auto rotation = itk::AffineTransform<double, 3>::New();
  rotation->SetCenter(std::array{ 1000.0, 1000.0, 500.0 });
  rotation->Rotate3D(std::array{ 1.0, 1.0, 1.0 }.data(), 0.1);
  const ResampleTwins<Bytes> twins(input);
  twins.Configure([&](auto & filter) { filter.SetTransform(rotation); });
  ExpectStockPlanes(twins, twins.SparingTies(greyLevel));
}

TEST(Large, LightSheetDeskew)
{
  using Camera = itk::Image<std::uint16_t, 3>;
  const auto input = MakeHashedImage<Camera>({ 401, 2304, 512 });

  // Each plane of the stack is five output pixels on from the last, and leans along x.
  const auto                shear = itk::AffineTransform<double, 3>::New();
  itk::Matrix<double, 3, 3> matrix;
  matrix(0, 0) = 400.0 / 293;
  matrix(1, 1) = 1;
  matrix(2, 0) = -1.8;
  matrix(2, 2) = 0.2;
  shear->SetMatrix(matrix);

  const ResampleTwins<Camera, itk::Image<float, 3>> twins(input);
  twins.SetOutputShape(ShapeOfSize({ 294, 2304, 5184 }));
  twins.Configure([&](auto & filter) { filter.SetTransform(shear); });
  ExpectStockPlanes(twins, twins.SparingTies({ 1e-4 * 65535 }));
}
} // namespace
} // namespace test
