// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Casts, smooths and halves a volume. The images in between are OclImages, so the pixels cross to the device once
// and come back once.

#include "itkOclCastImageFilter.h"
#include "itkOclShrinkImageFilter.h"
#include "itkOclSmoothingRecursiveGaussianImageFilter.h"

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 3)
  {
    std::cerr << "usage: ResidentPipeline VOLUME OUTPUT\n";
    return 2;
  }
  using Stored = itk::Image<short, 3>;
  using Resident = itk::OclImage<float, 3>;
  using Result = itk::Image<float, 3>;

  const auto input = itk::ReadImage<Stored>(argv[1]);

  const auto cast = itk::OclCastImageFilter<Stored, Resident>::New();
  cast->SetInput(input);

  const auto smooth = itk::OclSmoothingRecursiveGaussianImageFilter<Resident>::New();
  smooth->SetInput(cast->GetOutput());
  smooth->SetSigma(2);
  smooth->InPlaceOn();

  const auto shrink = itk::OclShrinkImageFilter<Resident, Result>::New();
  shrink->SetInput(smooth->GetOutput());
  shrink->SetShrinkFactors(2);

  // A stock consumer needs no call to fetch the pixels.
  itk::WriteImage(shrink->GetOutput(), argv[2]);

  // A device that works on the host's memory counts none.
  const itk::OclStatistics moved = itk::OclRuntime::GetStatistics();
  std::cout << "Uploads: " << moved.Uploads << ", downloads: " << moved.Downloads << '\n';
  return 0;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
