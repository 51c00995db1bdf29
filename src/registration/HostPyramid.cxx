// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Pyramids.h"

#include "detail/itkOclDeviceScope.h"
#include "detail/itkOclImageLayout.h"
#include "detail/itkOclScalarTypes.h"

#include "itkLinearInterpolateImageFunction.h"
#include "itkRecursiveGaussianImageFilter.h"

namespace itk::ocl::reg
{
std::vector<float>
RunStepOnHost(const RegistrationImage & image, const PyramidStep & step)
{
  using FloatImage = Image<float, 3>;
  auto smoothed = FloatImage::New();
  smoothed->SetRegions(ToImageRegion<3>(image.grid.region));
  smoothed->Allocate();
  std::visit(
    [&](auto zero) {
      std::copy_n(static_cast<const decltype(zero) *>(image.GetHostPixels()),
                  image.grid.region.PixelCount(),
                  smoothed->GetBufferPointer());
    },
    InfoOf(image.type).zero);
  for (unsigned int axis = 0; axis < image.dimension; ++axis)
  {
    if (step.sigmas[axis] > 0)
    {
      const auto gaussian = RecursiveGaussianImageFilter<FloatImage>::New();
      gaussian->SetInput(smoothed);
      gaussian->SetDirection(axis);
      gaussian->SetSigma(step.sigmas[axis]);
      gaussian->InPlaceOn();
      RunOnHost([&] { gaussian->Update(); });
      smoothed = gaussian->GetOutput();
    }
  }

  const auto interpolator = LinearInterpolateImageFunction<FloatImage>::New();
  interpolator->SetInputImage(smoothed);
  const Grid         level = GridAfter({ image.grid.region, Affine::Identity(), Affine::Identity() }, { step });
  std::vector<float> pixels(level.region.PixelCount());
  for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel)
  {
    const Coordinates index = level.indexToPoint(IndexOfPixel(level.region.size, pixel));
    pixels[pixel] = static_cast<float>(interpolator->EvaluateAtContinuousIndex(index.data()));
  }
  return pixels;
}
} // namespace itk::ocl::reg
