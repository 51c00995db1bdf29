// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Smooths an impulse through the library, and succeeds if the device gave stock ITK's values.

#include "itkOclImage.h"
#include "itkOclRecursiveGaussianImageFilter.h"
#include "itkOclRuntime.h"

#include <iostream>

int
main()
{
  using ImageType = itk::OclImage<float, 1>;
  using StockFilter = itk::RecursiveGaussianImageFilter<ImageType, ImageType>;
  constexpr int length = 32;
  try
  {
    const auto impulse = ImageType::New();
    impulse->SetRegions(ImageType::SizeType{ { length } });
    impulse->Allocate(true);
    impulse->SetPixel({ { length / 2 } }, 1);

    const auto smooth = [&impulse](StockFilter * filter) {
      filter->SetInput(impulse);
      filter->SetSigma(2);
      filter->Update();
      return ImageType::Pointer(filter->GetOutput());
    };
    const auto ours = smooth(itk::OclRecursiveGaussianImageFilter<ImageType, ImageType>::New());
    const auto stock = smooth(StockFilter::New());

    bool isRight = itk::OclRuntime::GetStatistics().Launches > 0;
    for (int i = 0; i < length; ++i)
    {
      isRight = isRight && std::abs(ours->GetPixel({ { i } }) - stock->GetPixel({ { i } })) <= 1e-5;
    }
    return isRight ? EXIT_SUCCESS : EXIT_FAILURE;
  }
  catch (const std::exception & error)
  {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
