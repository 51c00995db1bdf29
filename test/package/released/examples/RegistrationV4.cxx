// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Finds the shift between two volumes with stock ITK classes only. One call lets the smoothing inside
// ImageRegistrationMethodv4 run on the device; ITK_OCL_LOG=1 shows where each filter ran.

#include "itkOclFactories.h"

#include "itkImageFileReader.h"
#include "itkImageRegistrationMethodv4.h"
#include "itkMeanSquaresImageToImageMetricv4.h"
#include "itkRegularStepGradientDescentOptimizerv4.h"
#include "itkTranslationTransform.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 3)
  {
    std::cerr << "usage: RegistrationV4 FIXED MOVING\n";
    return 2;
  }
  itk::OclFactories::Register(); // The only change that a user makes.

  using Volume = itk::Image<float, 3>;
  using Method = itk::ImageRegistrationMethodv4<Volume, Volume, itk::TranslationTransform<double, 3>>;

  const auto metric = itk::MeanSquaresImageToImageMetricv4<Volume, Volume>::New();
  metric->UseFixedImageGradientFilterOff();
  metric->UseMovingImageGradientFilterOff();

  const auto optimizer = itk::RegularStepGradientDescentOptimizerv4<double>::New();
  optimizer->SetLearningRate(2);
  optimizer->SetMinimumStepLength(0.005);
  optimizer->SetNumberOfIterations(100);

  Method::ShrinkFactorsArrayType   factors(2);
  Method::SmoothingSigmasArrayType sigmas(2);
  factors[0] = 8;
  factors[1] = 4;
  sigmas[0] = 4;
  sigmas[1] = 2;

  const auto method = Method::New();
  method->SetFixedImage(itk::ReadImage<Volume>(argv[1]));
  method->SetMovingImage(itk::ReadImage<Volume>(argv[2]));
  method->SetMetric(metric);
  method->SetOptimizer(optimizer);
  method->SetNumberOfLevels(2);
  method->SetShrinkFactorsPerLevel(factors);
  method->SetSmoothingSigmasPerLevel(sigmas);
  method->Update();

  std::cout << "Shift: " << method->GetTransform()->GetOffset() << '\n';
  return 0;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
