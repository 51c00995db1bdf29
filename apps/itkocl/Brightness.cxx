// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Brightness.h"

#include "Voxels.h"

#include <algorithm>

namespace itk::ocl::apps
{
using namespace io;

AnyImage
BrightnessOf(const AnyImage & image)
{
  const PixelFormat & format = image.GetPixelFormat();
  // ITK calls a PNG of grey and alpha scalar.
  const bool hasAlpha =
    format.Kind == IOPixelEnum::RGBA || (format.Kind == IOPixelEnum::SCALAR && format.Components == 2);
  const unsigned int channels = format.Components - (hasAlpha ? 1 : 0);
  AnyImage           mean(image.GetGrid(), { ScalarType::Float32 });
  image.GetComponent(0, ValuesOf(mean));
  std::vector<float> next(channels > 1 ? image.GetNumberOfPixels() : 0);
  for (unsigned int channel = 1; channel < channels; ++channel)
  {
    image.GetComponent(channel, next.data());
    std::transform(next.begin(), next.end(), ValuesOf(mean), ValuesOf(mean), [channel](float value, float sofar) {
      return sofar + (value - sofar) / static_cast<float>(channel + 1);
    });
  }
  return mean;
}
} // namespace itk::ocl::apps
