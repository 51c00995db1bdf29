// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "resampling/ElastixResult.h"

#include "resampling/DirectionCosines.h"
#include "resampling/Geometry.h"

#include "detail/itkOclDeviceScope.h"

#include <algorithm>

namespace itk::ocl::apps
{
namespace
{
ComponentType
GetPixelType(const OclParameterMap & map, const char * key, const std::string & fallback)
{
  std::string name = map.GetString(key, fallback);
  std::replace(name.begin(), name.end(), '_', ' ');
  try
  {
    return ParseComponentType(name == "ushort" ? "uint16" : name);
  }
  catch (const std::runtime_error &)
  {
    throw map.MakeError(key,
                        R"(use "char", "short", "int" or "long", with or without "unsigned", or "float" or "double")");
  }
}

bool
IsInteger(ComponentType type)
{
  return type != ComponentType::Float32 && type != ComponentType::Float64;
}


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
  , Extension('.' + GetPartOfName(map, "ResultImageFormat", "mhd"))
  , IsCompressed(map.GetBool("CompressResultImage", false))
  , Final(map)
{
  // elastix casts the input to its internal type, and the result to that and then to the result's type.
  const ComponentType internal = GetPixelType(map, "MovingInternalImagePixelType", "float");
  Types.OutputType = GetPixelType(map, "ResultImagePixelType", "short");
  Types.UsesDouble = internal == ComponentType::Float64;
  Types.TruncatesInput = IsInteger(internal);
  Types.TruncatesOutput = IsInteger(internal) || IsInteger(Types.OutputType);
}

AnyImage
MakeResultImage(const OclTransformChain & chain, const ResultSettings & settings, const AnyImage & moving)
{
  const FinalInterpolation & last = settings.Final;
  const Interpolator::Method kind = last.isLinear           ? Interpolator::Linear
                                    : last.splineOrder == 0 ? Interpolator::Nearest
                                                            : Interpolator::BSpline;
  const Resampling           resampling{ WorkingGridOf(chain, DropFlatAxes(moving.GetGrid(), chain.GetDimension())),
                               WorkingOutputGridOf(chain),
                               chain.GetAnyTransform(),
                               { kind, last.splineOrder },
                               last.defaultValue };

  std::optional<AnyImage> result;
  const auto resample = [&] { result = ResampleImage(moving, resampling, settings.Types, OutputGridOf(chain)); };
  last.runsOnHost ? RunOnHost(resample) : resample();
  return std::move(*result);
}

AnyImage
ToScalarImage(AnyImage image, const std::string & name)
{
  const PixelFormat format = image.GetPixelFormat();
  if (format.Components == 1)
  {
    return image;
  }
  // MetaImage does not say what its components mean.
  const bool isColour = format.Kind == IOPixelEnum::RGB || format.Kind == IOPixelEnum::RGBA ||
                        (format.Type == ComponentType::UInt8 && format.Components == 3);
  if (!isColour || format.Components < 3)
  {
    throw std::runtime_error(name + " has " + std::to_string(format.Components) +
                             " components per pixel; `itkocl resample` resamples such images");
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
  AnyImage grey(image.GetGrid(), { ComponentType::Float32 });
  grey.SetComponent(0, sums.data());
  return grey;
}
} // namespace itk::ocl::apps
