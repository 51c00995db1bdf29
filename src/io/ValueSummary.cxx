// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ValueSummary.h"

#include "detail/itkOclScalarTypes.h"
#include "io/Warnings.h"

#include "itkPlatformMultiThreader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace itk::ocl::io
{
namespace
{
template <typename T>
ValueSummary
Summarise(const T * values, std::size_t count)
{
  T    least = std::numeric_limits<T>::max();
  T    greatest = std::numeric_limits<T>::lowest();
  bool hasFractions = false;
  bool hasNonFinite = false;
  for (std::size_t i = 0; i < count; ++i)
  {
    if constexpr (std::is_floating_point_v<T>)
    {
      if (!std::isfinite(values[i]))
      {
        hasNonFinite = true;
        continue;
      }
      hasFractions = hasFractions || values[i] != std::trunc(values[i]);
    }
    least = std::min(least, values[i]);
    greatest = std::max(greatest, values[i]);
  }
  ValueSummary summary;
  summary.HasNonFinite = hasNonFinite;
  if (least <= greatest)
  {
    summary.Add({ static_cast<double>(least), static_cast<double>(greatest), hasFractions });
  }
  return summary;
}

ValueSummary
SummaryOfType(ScalarType type)
{
  return std::visit(
    [](auto zero) {
      using Limits = std::numeric_limits<decltype(zero)>;
      return ValueSummary{ static_cast<double>(Limits::lowest()), static_cast<double>(Limits::max()) };
    },
    InfoOf(type).zero);
}
} // namespace

ValueSummary
ValueSummary::Of(const AnyImage & image, ScalarType resultType)
{
  const ScalarType type = image.GetPixelFormat().Type;
  if (!IsFloating(type) && SummaryOfType(type).Fits(resultType, true))
  {
    return {};
  }
  constexpr std::size_t     partLength = 1 << 22;
  const std::size_t         count = image.GetSizeInBytes() / SizeOf(type);
  std::vector<ValueSummary> parts((count + partLength - 1) / partLength);
  const auto                summarise = [&](SizeValueType part) {
    parts[part] = std::visit(
      [&](auto zero) {
        return Summarise(reinterpret_cast<const decltype(zero) *>(image.GetBuffer()) + part * partLength,
                         std::min(partLength, count - part * partLength));
      },
      InfoOf(type).zero);
  };
  // Not ITK's pool, which a driver's fork would have to stop and start.
  const auto threader = PlatformMultiThreader::New();
  threader->SetNumberOfWorkUnits(std::min<std::size_t>(parts.size(), threader->GetNumberOfWorkUnits()));
  threader->ParallelizeArray(0, parts.size(), summarise, nullptr);

  ValueSummary summary;
  for (const ValueSummary & part : parts)
  {
    summary.Add(part);
  }
  return summary;
}

void
ValueSummary::Add(const ValueSummary & other)
{
  Least = std::min(Least, other.Least);
  Greatest = std::max(Greatest, other.Greatest);
  HasFractions = HasFractions || other.HasFractions;
  HasNonFinite = HasNonFinite || other.HasNonFinite;
}

bool
ValueSummary::Fits(ScalarType type, bool areLabels) const
{
  if (IsFloating(type) && areLabels && !HasFractions)
  {
    // The whole number after this limit is rounded to it.
    return std::max(-Least, Greatest) < (type == ScalarType::Float32 ? 0x1p24 + 1 : 0x1p53);
  }
  const ValueSummary limits = SummaryOfType(type);
  return std::trunc(Least) >= limits.Least && std::trunc(Greatest) <= limits.Greatest;
}

std::string
DescribeMisfit(const ValueSummary & values, const std::string & imageName, ScalarType type)
{
  return fmt::format("{} has values from {:.10g} to {:.10g}, which do not fit {}",
                     imageName,
                     values.Least,
                     values.Greatest,
                     InfoOf(type).name);
}

void
WarnOfLostValues(const ValueSummary & values,
                 const std::string &  imageName,
                 ScalarType           resultType,
                 bool                 areLabels,
                 const std::string &  typeSetting)
{
  if (values.HasNonFinite)
  {
    Warn(imageName + " has values that are NaN or infinite, so the result " +
         (IsFloating(resultType) ? "is not finite either" : "is 0 or clamped") +
         " at those places; replace them first if that matters");
  }
  if (!values.Fits(resultType, areLabels))
  {
    Warn(DescribeMisfit(values, imageName, resultType) + ", so they are " +
         (values.Fits(resultType, false) ? "rounded" : "clamped") + "; choose a wider type with " + typeSetting);
  }
  else if (!IsFloating(resultType) && values.HasFractions && values.Greatest - values.Least < 2)
  {
    Warn(fmt::format("the values of {} lie between {:.4g} and {:.4g}, and {} keeps only whole numbers; choose float "
                     "with {}",
                     imageName,
                     values.Least,
                     values.Greatest,
                     InfoOf(resultType).name,
                     typeSetting));
  }
}

void
WarnOfLostDefault(double value, const std::string & valueSetting, ScalarType resultType)
{
  if (!IsFloating(resultType) && !ValueSummary{ value, value }.Fits(resultType, false))
  {
    Warn(fmt::format("{} is {}, which does not fit the result's type, {}, so it is {}",
                     valueSetting,
                     value,
                     InfoOf(resultType).name,
                     std::isnan(value) ? "taken as 0" : "clamped"));
  }
}
} // namespace itk::ocl::io
