// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Labels an MR image from an atlas, and compares the result with known labels. Each of the four images is uploaded
// once, and nothing is downloaded but the result.

#include "itkOclDenseRegistrationMethod.h"
#include "itkOclForegroundMask.h"
#include "itkOclHistogramMatchingImageFilter.h"
#include "itkOclLabelOverlapMeasuresImageFilter.h"
#include "itkOclN4BiasFieldCorrectionImageFilter.h"
#include "itkOclResampleImageFilter.h"

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkNearestNeighborInterpolateImageFunction.h"

#include <iostream>

namespace
{
using ImageType = itk::OclImage<float, 3>;
using MaskType = itk::OclImage<unsigned char, 3>;
using LabelsType = itk::OclImage<unsigned short, 3>;

/** Several filters read each image, and would each upload one that is on the host. */
template <typename TImage>
typename TImage::Pointer
ReadToDevice(const std::string & file)
{
  auto image = itk::ReadImage<TImage>(file);
  image->DisconnectPipeline();
  image->MoveToDevice();
  return image;
}

ImageType::Pointer
CorrectBias(const ImageType * image)
{
  const auto n4 = itk::OclN4BiasFieldCorrectionImageFilter<ImageType, MaskType>::New();
  n4->SetInput(image);
  n4->SetMaskImage(itk::OclFindForeground(image).Mask);
  n4->SetConvergenceThreshold(0);
  n4->SetNumberOfFittingLevels(2);
  n4->SetMaximumNumberOfIterations(itk::Array<unsigned int>(2, 10));

  ImageType::Pointer corrected = n4->GetOutput();
  corrected->UpdateOnDevice();
  corrected->DisconnectPipeline();
  return corrected;
}

void
Segment(char ** files)
{
  const ImageType::Pointer subject = CorrectBias(ReadToDevice<ImageType>(files[0]));
  const ImageType::Pointer atlas = CorrectBias(ReadToDevice<ImageType>(files[2]));

  const auto matching = itk::OclHistogramMatchingImageFilter<ImageType, ImageType>::New();
  matching->SetSourceImage(atlas);
  matching->SetReferenceImage(subject);
  matching->SetNumberOfMatchPoints(7);

  const auto registration = itk::OclDenseRegistrationMethod<ImageType>::New();
  registration->SetFixedImage(subject);
  registration->SetMovingImage(matching->GetOutput());
  registration->GetOutput()->UpdateOnDevice();

  const auto warping = itk::OclResampleImageFilter<LabelsType, LabelsType, double, float>::New();
  warping->SetInput(ReadToDevice<LabelsType>(files[3]));
  warping->SetTransform(registration->GetTransform());
  warping->SetInterpolator(itk::NearestNeighborInterpolateImageFunction<LabelsType>::New());
  warping->SetOutputParametersFromImage(subject);

  const auto overlap = itk::OclLabelOverlapMeasuresImageFilter<LabelsType>::New();
  overlap->SetSourceImage(warping->GetOutput());
  overlap->SetTargetImage(ReadToDevice<LabelsType>(files[1]));
  overlap->Update();
  std::cout << "Dice: " << overlap->GetDiceCoefficient() << '\n';

  itk::WriteImage(warping->GetOutput(), files[4]);
  const itk::OclStatistics statistics = itk::OclRuntime::GetStatistics();
  std::cout << "Uploads: " << statistics.Uploads << ", downloads: " << statistics.Downloads << '\n';
}
} // namespace

int
main(int argc, char ** argv)
{
  if (argc != 6)
  {
    std::cerr << "usage: AtlasSegmentation SUBJECT KNOWN_LABELS ATLAS ATLAS_LABELS OUTPUT_LABELS\n";
    return EXIT_FAILURE;
  }
  try
  {
    Segment(argv + 1);
    return EXIT_SUCCESS;
  }
  catch (const std::exception & error)
  {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
