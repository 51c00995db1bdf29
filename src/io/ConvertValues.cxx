// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ConvertValues.h"

#include "detail/itkOclScalarTypes.h"

#include "itkPlatformMultiThreader.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace itk::ocl::io
{
namespace
{
/** `bias` is added to the magnitude before the fraction is dropped. */
template <typename TTarget, typename TSource>
TTarget
ConvertValue(TSource value, [[maybe_unused]] double bias)
{
  using Limits = std::numeric_limits<TTarget>;
  if constexpr (std::is_floating_point_v<TTarget>)
  {
    return static_cast<TTarget>(value);
  }
  else if constexpr (std::is_floating_point_v<TSource>)
  {
    const double shifted = value + std::copysign(bias, value);
    // As a double, the greatest 64-bit integer rounds up to a value that no longer fits.
    if (shifted >= static_cast<double>(Limits::max()))
    {
      return Limits::max();
    }
    return std::isnan(shifted) ? 0 : static_cast<TTarget>(std::max<double>(shifted, Limits::min()));
  }
  else
  {
    return value > 0 ? static_cast<TTarget>(std::min<std::uint64_t>(value, Limits::max()))
                     : static_cast<TTarget>(std::max<std::int64_t>(value, Limits::min()));
  }
}
} // namespace

void
ConvertValues(const void * source, ValueLayout from, void * target, ValueLayout to, std::size_t count, bool truncates)
{
  // Just below a half, the bias rounds as std::round does, which is a slow call.
  const double          bias = truncates ? 0 : 0.49999999999999994;
  constexpr std::size_t partLength = 1 << 20;
  const auto            convert = [=](SizeValueType part) {
    std::visit(
      [=](auto sourceZero, auto targetZero) {
        using TargetType = decltype(targetZero);
        const auto * in = static_cast<const decltype(sourceZero) *>(source);
        auto *       out = static_cast<TargetType *>(target);
        for (std::size_t i = part * partLength, end = std::min(i + partLength, count); i < end; ++i)
        {
          out[i * to.Stride] = ConvertValue<TargetType>(in[i * from.Stride], bias);
        }
      },
      InfoOf(from.Type).zero,
      InfoOf(to.Type).zero);
  };
  const std::size_t parts = (count + partLength - 1) / partLength;
  if (parts <= 1)
  {
    convert(0);
    return;
  }
  // Not ITK's pool, which a driver's fork would have to stop and start.
  const auto threader = PlatformMultiThreader::New();
  threader->SetNumberOfWorkUnits(std::min<std::size_t>(parts, threader->GetNumberOfWorkUnits()));
  threader->ParallelizeArray(0, parts, convert, nullptr);
}
} // namespace itk::ocl::io
