// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclScalarValue_h
#define itkOclScalarValue_h

#include <cstdint>
#include <type_traits>
#include <variant>

namespace itk::ocl
{
/** Holds any scalar without loss. */
using ScalarValue = std::variant<double, std::int64_t, std::uint64_t>;

template <typename TValue>
TValue
ValueAs(const ScalarValue & value)
{
  return std::visit([](auto held) { return static_cast<TValue>(held); }, value);
}

/** All the values of one type get the same alternative, so they compare as numbers. */
template <typename TValue>
ScalarValue
ScalarValueOf(TValue value)
{
  if constexpr (std::is_floating_point_v<TValue>)
  {
    return static_cast<double>(value);
  }
  else if constexpr (std::is_unsigned_v<TValue> && sizeof(TValue) == sizeof(std::uint64_t))
  {
    return static_cast<std::uint64_t>(value);
  }
  else
  {
    return static_cast<std::int64_t>(value);
  }
}
} // namespace itk::ocl

#endif
