// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ElastixImages.h"

#include "detail/itkOclFinalInterpolation.h"
#include "io/Warnings.h"
#include "io/WriteImage.h"

#include <algorithm>

namespace itk::ocl::io
{
namespace
{
std::string
GetPartOfName(const OclParameterMap & map, const char * key, const std::string & fallback)
{
  std::string part = map.GetString(key, fallback);
  if (part.empty() || std::any_of(part.begin(), part.end(), [](unsigned char c) { return c == '/' || c < ' '; }))
  {
    throw map.MakeError(key, "expected part of a file name, with no folder");
  }
  return part;
}
} // namespace

ResultSettings::ResultSettings(const OclParameterMap & map)
  : Name(GetPartOfName(map, "ResultImageName", "result"))
  , Extension('.' + (map.GetString("ResultImageFormat", "") == DicomSeriesFormat
                       ? DicomSeriesFormat
                       : GetPartOfName(map, "ResultImageFormat", "mhd")))
  , IsCompressed(map.GetBool("CompressResultImage", false))
  , Type(GetPixelType(map, "ResultImagePixelType", "short"))
{}

bool
IsColour(const PixelFormat & format)
{
  // MetaImage does not say what its components mean.
  return format.Components >= 3 && (format.Kind == IOPixelEnum::RGB || format.Kind == IOPixelEnum::RGBA ||
                                    (format.Type == ScalarType::UInt8 && format.Components == 3));
}

AnyImage
ToScalarImage(AnyImage image, const std::string & name)
{
  const PixelFormat format = image.GetPixelFormat();
  if (format.Components == 1)
  {
    return image;
  }
  if (!IsColour(format))
  {
    throw std::runtime_error(name + " has " + std::to_string(format.Components) +
                             " components per pixel, and a registration needs one; register one channel, and then give "
                             "the whole image to transformix-ocl");
  }
  // The weights of Rec. 709, as whole numbers so that a grey keeps its value.
  constexpr std::array<double, 3> weights{ 2125, 7154, 721 };
  std::vector<double>             sums(image.GetNumberOfPixels());
  std::vector<double>             channel(sums.size());
  for (unsigned int i = 0; i < weights.size(); ++i)
  {
    image.GetComponent(i, channel.data());
    std::transform(sums.begin(), sums.end(), channel.begin(), sums.begin(), [&](double sum, double value) {
      return sum + weights[i] * value;
    });
  }
  std::transform(sums.begin(), sums.end(), sums.begin(), [](double sum) { return sum / 10000; });
  AnyImage grey(image.GetGrid(), { ScalarType::Float32 });
  grey.SetComponent(0, sums.data());
  // Some formats store a grey image as three equal channels.
  if (sums != channel)
  {
    Warn(name + " is in colour, so the registration compares its luminance, which is grey");
  }
  return grey;
}
} // namespace itk::ocl::io
