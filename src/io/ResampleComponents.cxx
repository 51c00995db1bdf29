// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ResampleComponents.h"

#include "io/FiniteValues.h"
#include "io/Frames.h"

#include <algorithm>

namespace itk::ocl::io
{
namespace
{
template <typename TValue>
TValue *
ValuesIn(AnyImage & image)
{
  return reinterpret_cast<TValue *>(image.GetBuffer());
}

template <typename TReal>
AnyImage
ResampleValues(const AnyImage &        input,
               unsigned int            component,
               const Conversion &      conversion,
               const ScalarResampler & resample)
{
  if (!conversion.SkipsNonFinite && input.GetPixelFormat().Components == 1 &&
      input.GetPixelFormat().Type == ScalarTypeOf<TReal>())
  {
    return resample(input, conversion.DefaultValue);
  }
  AnyImage values(input.GetGrid(), { ScalarTypeOf<TReal>() });
  input.GetComponent(component, ValuesIn<TReal>(values));
  if (!conversion.SkipsNonFinite)
  {
    return resample(values, conversion.DefaultValue);
  }
  ZeroNonFiniteValues(values);
  AnyImage result = resample(values, conversion.DefaultValue);
  input.GetComponent(component, ValuesIn<TReal>(values));
  ReplaceByWeights(values);
  DivideByWeights(result, resample(values, 1), 0.5);
  return result;
}

template <typename TLabel>
AnyImage
ResampleRanks(const AnyImage &        input,
              unsigned int            component,
              const Conversion &      conversion,
              const ScalarResampler & resample)
{
  std::vector<TLabel> pixels(input.GetNumberOfPixels());
  input.GetComponent(component, pixels.data());
  std::vector<TLabel> labels;
  std::unique_copy(pixels.begin(), pixels.end(), std::back_inserter(labels));
  std::sort(labels.begin(), labels.end());
  labels.erase(std::unique(labels.begin(), labels.end()), labels.end());

  AnyImage ranks(input.GetGrid(), { ScalarType::Float64 });
  std::transform(pixels.begin(), pixels.end(), ValuesIn<double>(ranks), [&](TLabel label) {
    return static_cast<double>(std::lower_bound(labels.begin(), labels.end(), label) - labels.begin());
  });
  ranks = resample(ranks, -1);

  // The values of the ranks from -1 up, in the output's type.
  const ScalarType       type = conversion.OutputType;
  const std::size_t      size = SizeOf(type);
  std::vector<std::byte> values((labels.size() + 1) * size);
  ConvertValues(&conversion.DefaultValue, { ScalarType::Float64 }, values.data(), { type }, 1);
  ConvertValues(labels.data(), { ScalarTypeOf<TLabel>() }, values.data() + size, { type }, labels.size());

  AnyImage result(ranks.GetGrid(), { type });
  for (std::size_t i = 0, count = result.GetNumberOfPixels(); i < count; ++i)
  {
    const auto entry = static_cast<std::size_t>(ValuesIn<double>(ranks)[i] + 1);
    std::copy_n(values.data() + entry * size, size, result.GetBuffer() + i * size);
  }
  return result;
}

AnyImage
ResampleFrame(const AnyImage & input, const Conversion & conversion, const ScalarResampler & resample)
{
  PixelFormat format = input.GetPixelFormat();
  const auto  resampleComponent =
    conversion.UsesRanks(format.Type)
       ? (format.Type == ScalarType::Int64 ? ResampleRanks<std::int64_t> : ResampleRanks<std::uint64_t>)
       : (conversion.GetWorkingType(format.Type) == ScalarType::Float64 ? ResampleValues<double>
                                                                        : ResampleValues<float>);
  format.Type = conversion.OutputType;

  AnyImage output;
  for (unsigned int component = 0; component < format.Components; ++component)
  {
    AnyImage         result = resampleComponent(input, component, conversion, resample);
    const ScalarType type = result.GetPixelFormat().Type;
    if (format.Components == 1 && type == format.Type)
    {
      return result;
    }
    output = component == 0 ? AnyImage(result.GetGrid(), format) : output;
    ConvertValues(result.GetBuffer(),
                  { type },
                  output.GetBuffer() + component * SizeOf(format.Type),
                  { format.Type, format.Components },
                  result.GetNumberOfPixels(),
                  conversion.Truncates);
  }
  return output;
}
} // namespace

AnyImage
ResampleComponents(const AnyImage & input, const Conversion & conversion, const ScalarResampler & resample)
{
  return FilterFrames(input, [&](const AnyImage & frame) { return ResampleFrame(frame, conversion, resample); });
}
} // namespace itk::ocl::io
