// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Files.h"

#include "support/Images.h"
#include "support/Resources.h"

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

namespace test
{
itk::Image<float, 3>::Pointer
ReadBrain()
{
  return itk::ReadImage<itk::Image<float, 3>>(BrainFile());
}

itk::Image<float, 2>::Pointer
ReadBrainSlice(const itk::Offset<2> & shift)
{
  constexpr std::int64_t border = 20;
  const auto             brain = ReadBrain();
  const auto             size = ocl::ToRegion(brain->GetBufferedRegion()).size;
  auto                   slice = MakeImage<itk::Image<float, 2>>({ size[0] + 2 * border, size[1] + 2 * border });
  slice->FillBuffer(0);
  for (std::int64_t row = 0; row < size[1]; ++row)
  {
    std::copy_n(&brain->GetPixel({ 0, row, size[2] / 2 }),
                size[0],
                &slice->GetPixel(itk::Index<2>{ border, border + row } + shift));
  }
  return slice;
}

void
WriteTurnedBrainSlice(const std::string & file, const itk::Offset<2> & shift, double angle)
{
  const auto                slice = ReadBrainSlice(shift);
  itk::Matrix<double, 2, 2> direction;
  direction(0, 0) = direction(1, 1) = std::cos(angle);
  direction(1, 0) = std::sin(angle);
  direction(0, 1) = -std::sin(angle);
  slice->SetDirection(direction);
  itk::WriteImage(slice, file);
}

void
WriteBrainSlab(const std::string & file, int slices, double originX)
{
  const auto brain = ReadBrain();
  const auto size = ocl::ToRegion(brain->GetBufferedRegion()).size;
  const auto slab = MakeImage<itk::Image<float, 3>>({ size[0], size[1], slices });
  std::copy_n(&brain->GetPixel({ 0, 0, size[2] / 2 }), size[0] * size[1] * slices, slab->GetBufferPointer());
  slab->SetOrigin(std::array{ originX, 0.0, 0.0 }.data());
  itk::WriteImage(slab, file);
}
} // namespace test
