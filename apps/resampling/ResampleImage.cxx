// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "resampling/ResampleImage.h"

#include "common/HostMemory.h"
#include "common/Parallel.h"
#include "common/Progress.h"
#include "resampling/ResampleComponent.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::apps
{
namespace
{
template <typename TReal>
void
TruncateIf(bool condition, TReal * values, std::size_t count)
{
  if (condition)
  {
    SplitAmongThreads(count, [values](std::size_t first, std::size_t end) {
      std::transform(values + first, values + end, values + first, [](TReal value) { return std::trunc(value); });
    });
  }
}

struct ComponentJob
{
  const AnyImage &   Input;
  const Resampling & Settings;
  const Conversion & Types;
  unsigned int       Component;
  AnyImage &         Output;
};

template <typename TReal>
void
ResampleValues(const ComponentJob & job)
{
  const auto fill = [&](TReal * values) {
    AskForHugePages(values, job.Input.GetNumberOfPixels() * sizeof(TReal));
    job.Input.GetComponent(job.Component, values);
    TruncateIf(job.Types.TruncatesInput, values, job.Input.GetNumberOfPixels());
  };
  const auto take = [&](TReal * values) {
    TruncateIf(job.Types.TruncatesOutput, values, job.Output.GetNumberOfPixels());
    job.Output.SetComponent(job.Component, values);
  };
  ResampleComponent<TReal>(job.Settings, fill, take);
}

/** Double cannot hold every 64-bit label, so the filter is given each label's rank, and -1 as the default value. */
template <typename TLabel>
void
ResampleRanks(const ComponentJob & job)
{
  std::vector<TLabel> pixels(job.Input.GetNumberOfPixels());
  job.Input.GetComponent(job.Component, pixels.data());
  std::vector<TLabel> labels;
  std::unique_copy(pixels.begin(), pixels.end(), std::back_inserter(labels));
  std::sort(labels.begin(), labels.end());
  labels.erase(std::unique(labels.begin(), labels.end()), labels.end());

  const auto fill = [&](double * ranks) {
    std::transform(pixels.begin(), pixels.end(), ranks, [&](TLabel label) {
      return static_cast<double>(std::lower_bound(labels.begin(), labels.end(), label) - labels.begin());
    });
  };
  const auto take = [&](const double * ranks) {
    const PixelFormat & format = job.Output.GetPixelFormat();
    const std::size_t   size = SizeOf(format.Type);
    // The values of the ranks from -1 up, in the output's type.
    std::vector<std::byte> values((labels.size() + 1) * size);
    ConvertValues(&job.Settings.DefaultValue, { ComponentType::Float64 }, values.data(), { format.Type }, 1);
    ConvertValues(labels.data(), { ComponentTypeOf<TLabel>() }, values.data() + size, { format.Type }, labels.size());
    for (std::size_t i = 0, count = job.Output.GetNumberOfPixels(); i < count; ++i)
    {
      std::copy_n(values.data() + static_cast<std::size_t>(ranks[i] + 1) * size,
                  size,
                  job.Output.GetBuffer() + (i * format.Components + job.Component) * size);
    }
  };
  Resampling settings = job.Settings;
  settings.DefaultValue = -1;
  ResampleComponent<double>(settings, fill, take);
}

auto
ChooseRoute(ComponentType inputType, const Resampling & resampling, const Conversion & conversion)
{
  const Interpolator::Method method = resampling.Method.Kind;
  const bool                 picksLabels = method == Interpolator::Nearest || method == Interpolator::LabelGaussian;
  if (picksLabels && (inputType == ComponentType::Int64 || inputType == ComponentType::UInt64))
  {
    return inputType == ComponentType::Int64 ? ResampleRanks<std::int64_t> : ResampleRanks<std::uint64_t>;
  }
  const bool needsDouble = picksLabels ? !FitsInFloat(inputType) : conversion.UsesDouble;
  return needsDouble ? ResampleValues<double> : ResampleValues<float>;
}
} // namespace

AnyImage
ResampleImage(const AnyImage & input, const Resampling & resampling, const Conversion & conversion, const Grid & grid)
{
  PixelFormat format = input.GetPixelFormat();
  const auto  route = ChooseRoute(format.Type, resampling, conversion);
  format.Type = conversion.OutputType;
  AnyImage output(grid, format);
  for (unsigned int component = 0; component < format.Components; ++component)
  {
    const ProgressStep step(1.0 / format.Components);
    route({ input, resampling, conversion, component, output });
  }
  return output;
}

std::pair<double, double>
WorkingBytesOf(ComponentType inputType, const Resampling & resampling, const Conversion & conversion)
{
  const auto   route = ChooseRoute(inputType, resampling, conversion);
  const bool   isFloat = route == &ResampleValues<float>;
  const bool   usesRanks = !isFloat && route != &ResampleValues<double>;
  const double value = isFloat ? sizeof(float) : sizeof(double);
  // Ranks come with the labels and their sorted list. A spline's coefficients are double in a fall-back.
  const double extra = usesRanks ? 2 * value : resampling.Method.Kind == Interpolator::BSpline ? sizeof(double) : 0;
  return { value + extra, value };
}
} // namespace itk::ocl::apps
