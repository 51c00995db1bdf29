// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Makes the registration pyramid of a volume on the OpenCL device and with stock ITK, and compares the two.

#include "itkOclMultiResolutionPyramidImageFilter.h"
#include "itkOclRuntime.h"

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkImageRegionIteratorWithIndex.h"

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <iostream>

namespace
{
using Volume = itk::Image<float, 3>;
using Picture = itk::Image<unsigned char, 2>;
using StockPyramid = itk::MultiResolutionPyramidImageFilter<Volume, Volume>;
using DevicePyramid = itk::OclMultiResolutionPyramidImageFilter<Volume, Volume>; // The only change that a user makes.

constexpr unsigned int levels = 4;

/** Makes every level, from host memory to host memory, and returns the milliseconds that it took. */
double
Run(StockPyramid & pyramid, const Volume & input)
{
  pyramid.SetInput(&input);
  pyramid.SetNumberOfLevels(levels);
  const auto start = std::chrono::steady_clock::now();
  pyramid.Update();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

float
LargestDifference(StockPyramid & a, StockPyramid & b)
{
  float largest = 0;
  for (unsigned int level = 0; level < levels; ++level)
  {
    const Volume * image = a.GetOutput(level);
    for (itk::ImageRegionConstIteratorWithIndex<Volume> it(image, image->GetBufferedRegion()); !it.IsAtEnd(); ++it)
    {
      largest = std::max(largest, std::abs(it.Get() - b.GetOutput(level)->GetPixel(it.GetIndex())));
    }
  }
  return largest;
}

/** The middle slice of each level, side by side and enlarged to one size. */
Picture::Pointer
DrawLevels(StockPyramid & pyramid, float black, float white)
{
  const auto tile = pyramid.GetInput()->GetBufferedRegion().GetSize();
  const auto picture = Picture::New();
  picture->SetRegions(Picture::SizeType{ { levels * tile[0], tile[1] } });
  picture->Allocate();
  for (itk::ImageRegionIteratorWithIndex<Picture> it(picture, picture->GetBufferedRegion()); !it.IsAtEnd(); ++it)
  {
    const Volume &    level = *pyramid.GetOutput(it.GetIndex()[0] / tile[0]);
    const auto        size = level.GetBufferedRegion().GetSize();
    Volume::IndexType index = level.GetBufferedRegion().GetIndex();
    index[0] += it.GetIndex()[0] % tile[0] * size[0] / tile[0];
    index[1] += (tile[1] - 1 - it.GetIndex()[1]) * size[1] / tile[1]; // A picture's rows run downward.
    index[2] += size[2] / 2;
    const float brightness = white > black ? (level.GetPixel(index) - black) / (white - black) : 0;
    it.Set(static_cast<unsigned char>(255 * std::clamp(brightness, 0.0F, 1.0F)));
  }
  return picture;
}

void
Demonstrate(const char * inputFile, const char * pictureFile)
{
  // Without a device, stop: running the stock filter instead would compare it with itself.
  itk::OclRuntime::SetFallback(itk::OclFallback::Forbid);
  const std::string device = itk::OclRuntime::GetDevice().Name;

  const auto    input = itk::ReadImage<Volume>(inputFile);
  const float * pixels = input->GetBufferPointer();
  const auto [darkest, brightest] = std::minmax_element(pixels, pixels + input->GetPixelContainer()->Size());

  const auto   ours = DevicePyramid::New();
  const auto   stock = StockPyramid::New();
  const double firstTime = Run(*DevicePyramid::New(), *input);
  const double ourTime = Run(*ours, *input);
  const double stockTime = Run(*stock, *input);
  itk::WriteImage(DrawLevels(*ours, *darkest, *brightest), pictureFile);

  std::cout << std::fixed << std::setprecision(1) //
            << "Input:      " << inputFile << ", " << input->GetBufferedRegion().GetSize() << ", " << levels
            << " levels\n"
            << "Device:     " << device << '\n'
            << "OclImaging: " << ourTime << " ms (" << firstTime << " ms the first time, which prepares the kernels)\n"
            << "Stock ITK:  " << stockTime << " ms on " << itk::MultiThreaderBase::GetGlobalDefaultNumberOfThreads()
            << " threads\n"
            << std::defaultfloat << std::setprecision(3) //
            << "Largest difference: " << LargestDifference(*ours, *stock) << ", in values from " << *darkest << " to "
            << *brightest << '\n'
            << "Picture:    " << pictureFile << '\n';
}
} // namespace

int
main(int argc, char ** argv)
{
  if (argc != 3)
  {
    std::cerr << "usage: BrainPyramid VOLUME PICTURE.png\n";
    return 2;
  }
  try
  {
    Demonstrate(argv[1], argv[2]);
    return 0;
  }
  catch (const std::exception & error)
  {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
