// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/SortKeys.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace itk::ocl
{
namespace
{
template <typename TFloat, typename TBits>
double
FloatOfKey(std::int64_t key, TBits infinity)
{
  const auto bits = static_cast<TBits>(std::abs(std::clamp<std::int64_t>(key, -infinity, infinity)));
  TFloat     magnitude{};
  std::memcpy(&magnitude, &bits, sizeof(bits));
  return key < 0 ? -magnitude : magnitude;
}

bool
HasKeysOf32Bits(ScalarType type)
{
  return SizeOf(type) <= 4 && type != ScalarType::UInt32;
}
} // namespace

ScalarValue
ValueOfSortKey(std::int64_t key, ScalarType type)
{
  switch (type)
  {
    case ScalarType::Float32:
      return FloatOfKey<float, std::int32_t>(key, 0xFF << 23);
    case ScalarType::Float64:
      return FloatOfKey<double, std::int64_t>(key, std::int64_t{ 0x7FF } << 52);
    case ScalarType::UInt64:
      return static_cast<std::uint64_t>(key ^ INT64_MIN);
    default:
      return key;
  }
}

std::optional<std::int64_t>
LeastSortKeyFrom(double bound, ScalarType type)
{
  const auto   isBelow = [=](std::int64_t key) { return ValueAs<long double>(ValueOfSortKey(key, type)) < bound; };
  std::int64_t low = HasKeysOf32Bits(type) ? INT32_MIN : INT64_MIN;
  std::int64_t high = HasKeysOf32Bits(type) ? INT32_MAX : INT64_MAX;
  if (isBelow(high))
  {
    return {};
  }
  while (low < high)
  {
    const std::int64_t middle = (low >> 1) + (high >> 1) + (low & high & 1);
    (isBelow(middle) ? low : high) = isBelow(middle) ? middle + 1 : middle;
  }
  return low;
}
} // namespace itk::ocl
