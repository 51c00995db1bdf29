// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// These need 64 GB of memory on the host and, for the runs in one piece, as much on the device.

#include "support/Operations.h"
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
typename TImage::Pointer
CopyPart(const TImage & image, const itk::ImageRegion<3> & region)
{
  auto part = TImage::New();
  part->CopyInformation(&image);
  part->SetRegions(region);
  part->Allocate();
  itk::ImageAlgorithm::Copy(&image, part.GetPointer(), region, region);
  return part;
}

template <typename TImage>
Snapshot
SnapshotOfPart(const TImage & image, const itk::ImageRegion<3> & region)
{
  return Snapshot(*CopyPart(image, region));
}

/** No limit, and 2 GB. */
constexpr std::array<std::uint64_t, 2> Budgets{ 0, 2000000000 };

void
UpdateWithin(std::uint64_t budget, itk::ProcessObject & filter)
{
  for (const auto & output : filter.GetOutputs())
  {
    output->ReleaseData();
  }
  OclRuntime::SetMemoryLimit(budget);
  OclRuntime::ReleaseIdleMemory();
  OclRuntime::ResetStatistics();
  const auto start = std::chrono::steady_clock::now();
  filter.Update();
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  const itk::OclStatistics            counts = OclRuntime::GetStatistics();
  std::cout << filter.GetNameOfClass() << " with a budget of " << budget << ": " << time.count() << " s, peak "
            << counts.PeakBytes << " bytes, " << counts.Downloads << " blocks\n";
  EXPECT_TRUE(budget == 0 || counts.PeakBytes <= budget);
}

/** Compares planes across the axis: the first, the last and three between. */
template <typename TTwins>
void
ExpectStockPlanes(const TTwins & twins, const Tolerance & tolerance, unsigned int axis = 2)
{
  for (const std::uint64_t budget : Budgets)
  {
    UpdateWithin(budget, *twins.ours);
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

/** For stock filters that cannot make part of a result. They get a cube of the input, whose centre must then agree. */
void
ExpectStockCube(const Operation &               operation,
                itk::ImageSource<FloatVolume> & ours,
                const FloatVolume &             input,
                const itk::Index<3> &           corner)
{
  constexpr itk::SizeValueType side = 128;
  const auto                   cube = CopyPart(input, { corner, itk::Size<3>::Filled(side) });
  const auto                   stock = operation.stock(cube);
  using Resampler = itk::ResampleImageFilter<FloatVolume, FloatVolume>;
  if (auto * const resampler = dynamic_cast<Resampler *>(stock.GetPointer()))
  {
    resampler->SetTransform(dynamic_cast<Resampler &>(ours).GetTransform());
  }
  stock->UpdateLargestPossibleRegion();

  for (unsigned int output = 0; output < stock->GetNumberOfIndexedOutputs(); ++output)
  {
    // A face that the cube shares with the input is as right as the centre.
    const itk::ImageRegion<3> made = stock->GetOutput(output)->GetLargestPossibleRegion();
    const itk::ImageRegion<3> whole = ours.GetOutput(output)->GetLargestPossibleRegion();
    itk::ImageRegion<3>       right = made;
    right.ShrinkByRadius(static_cast<itk::OffsetValueType>(made.GetSize(0) * 3 / 8));
    if (made.GetUpperIndex() == whole.GetUpperIndex())
    {
      right.SetUpperIndex(whole.GetUpperIndex());
    }
    const Snapshot expected = SnapshotOfPart(*stock->GetOutput(output), right);
    EXPECT_GT(expected.Range(), 0);
    EXPECT_TRUE(Matches(
      SnapshotOfPart(*ours.GetOutput(output), right), expected, { operation.tolerance * Snapshot(*cube).Range() }));
  }
}

TEST(Large, PyramidsCoefficientsAndADeformation)
{
  const itk::Size<3> size{ 2048, 2056, 1024 };
  const auto         input = MakeHashedImage<FloatVolume>(size);
  for (const char * name : { "Pyramid", "RecursivePyramid", "GenericPyramid", "Decomposition", "SplineCubic" })
  {
    SCOPED_TRACE(name);
    const Operation & operation = FindOperation(name);
    for (const std::uint64_t budget : Budgets)
    {
      // A new filter, because a resampler keeps the coefficients of its last update.
      const auto ours = operation.ours(input);
      UpdateWithin(budget, *ours);
      for (int quarter = 0; quarter <= 4; ++quarter)
      {
        // On the coarsest level's lattice, and last at the far corner.
        itk::Index<3> corner;
        std::transform(size.begin(), size.end(), corner.begin(), [quarter](itk::SizeValueType side) {
          return (side - 128) / 4 * quarter / 4 * 4;
        });
        ExpectStockCube(operation, *ours, *input, corner);
      }
    }
  }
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
