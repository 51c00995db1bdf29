// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Finds the shift between two volumes with ITK's classic multi-resolution method, whose pyramids are made on the
// device.

#include "itkOclRecursiveMultiResolutionPyramidImageFilter.h"

#include "itkImageFileReader.h"
#include "itkMeanSquaresImageToImageMetric.h"
#include "itkMultiResolutionImageRegistrationMethod.h"
#include "itkRegularStepGradientDescentOptimizer.h"
#include "itkTranslationTransform.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 3)
  {
    std::cerr << "usage: PyramidRegistration FIXED MOVING\n";
    return 2;
  }
  using Volume = itk::Image<float, 3>;
  using Pyramid = itk::OclRecursiveMultiResolutionPyramidImageFilter<Volume, Volume>; // The only change.

  const auto fixed = itk::ReadImage<Volume>(argv[1]);
  const auto transform = itk::TranslationTransform<double, 3>::New();

  const auto optimizer = itk::RegularStepGradientDescentOptimizer::New();
  optimizer->SetMaximumStepLength(2);
  optimizer->SetMinimumStepLength(0.005);
  optimizer->SetNumberOfIterations(100);

  Pyramid::ScheduleType factors(2, 3);
  factors.set_row(0, 8U);
  factors.set_row(1, 4U);

  const auto method = itk::MultiResolutionImageRegistrationMethod<Volume, Volume>::New();
  method->SetFixedImage(fixed);
  method->SetFixedImageRegion(fixed->GetBufferedRegion());
  method->SetMovingImage(itk::ReadImage<Volume>(argv[2]));
  method->SetFixedImagePyramid(Pyramid::New());
  method->SetMovingImagePyramid(Pyramid::New());
  method->SetSchedules(factors, factors);
  method->SetMetric(itk::MeanSquaresImageToImageMetric<Volume, Volume>::New());
  method->SetInterpolator(itk::LinearInterpolateImageFunction<Volume>::New());
  method->SetOptimizer(optimizer);
  method->SetTransform(transform);
  method->SetInitialTransformParameters(transform->GetParameters());
  method->Update();

  std::cout << "Shift: " << transform->GetOffset() << '\n';
  return 0;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
