// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"
#include "support/Files.h"

#include "itkOclGenericMultiResolutionPyramidImageFilter.h"
#include "itkOclMultiResolutionPyramidImageFilter.h"
#include "itkOclRecursiveMultiResolutionPyramidImageFilter.h"

#include "itkMeanSquaresImageToImageMetric.h"
#include "itkMultiResolutionImageRegistrationMethod.h"
#include "itkRegularStepGradientDescentOptimizer.h"
#include "itkTranslationTransform.h"

namespace test
{
namespace
{
using Slice = itk::Image<float, 2>;

template <template <typename, typename> class TPyramid>
itk::Vector<double, 2>
Register(const Slice * fixed, const Slice * moving)
{
  const auto optimizer = itk::RegularStepGradientDescentOptimizer::New();
  optimizer->SetMaximumStepLength(4);
  optimizer->SetMinimumStepLength(1e-4);
  optimizer->SetNumberOfIterations(300);
  const auto transform = itk::TranslationTransform<double, 2>::New();

  const auto method = itk::MultiResolutionImageRegistrationMethod<Slice, Slice>::New();
  method->SetFixedImage(fixed);
  method->SetMovingImage(moving);
  method->SetFixedImageRegion(fixed->GetBufferedRegion());
  method->SetFixedImagePyramid(TPyramid<Slice, Slice>::New());
  method->SetMovingImagePyramid(TPyramid<Slice, Slice>::New());
  method->SetNumberOfLevels(4);
  method->SetMetric(itk::MeanSquaresImageToImageMetric<Slice, Slice>::New());
  method->SetInterpolator(itk::LinearInterpolateImageFunction<Slice>::New());
  method->SetOptimizer(optimizer);
  method->SetTransform(transform);
  method->SetInitialTransformParameters(transform->GetParameters());
  method->Update();
  return transform->GetOffset();
}

void
ExpectStockAnswer(const Slice * fixed, const Slice * moving, const itk::Vector<double, 2> & truth)
{
  itk::OclRuntime::SetForceSeparateMemory(true);
  const auto standard = Register<itk::MultiResolutionPyramidImageFilter>(fixed, moving);
  const auto recursive = Register<itk::RecursiveMultiResolutionPyramidImageFilter>(fixed, moving);
  EXPECT_LT((standard - truth).GetNorm(), 0.05);
  EXPECT_LT((Register<itk::OclMultiResolutionPyramidImageFilter>(fixed, moving) - standard).GetNorm(), 1e-3);
  EXPECT_LT((Register<itk::OclRecursiveMultiResolutionPyramidImageFilter>(fixed, moving) - recursive).GetNorm(), 1e-3);
  // Both end on the unsmoothed images.
  EXPECT_LT((Register<itk::OclGenericMultiResolutionPyramidImageFilter>(fixed, moving) - recursive).GetNorm(), 1e-3);
  EXPECT_EQ(itk::OclRuntime::GetStatistics().Uploads, 6);
}

TEST(Registration, BrainSliceShiftedWithinItsBorder)
{
  ExpectStockAnswer(ReadBrainSlice(), ReadBrainSlice({ 13, 17 }), std::array{ 13.0, 17.0 }.data());
}

TEST(Registration, ShiftedBrainSlice)
{
  const auto       brain = ReadBrain();
  const std::array slices{ MakeImage<Slice>({ 181, 217 }), MakeImage<Slice>({ 181, 217 }) };
  for (const auto & slice : slices)
  {
    std::copy_n(&brain->GetPixel({ 0, 0, 90 }), 181 * 217, slice->GetBufferPointer());
  }
  slices[1]->SetOrigin(std::array{ 9.0, -6.0 }.data());
  ExpectStockAnswer(slices[0], slices[1], slices[1]->GetOrigin().GetVectorFromOrigin());
}
} // namespace
} // namespace test
