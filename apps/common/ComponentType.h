// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_ComponentType_h
#define apps_common_ComponentType_h

#include "itkCommonEnums.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

namespace itk::ocl::apps
{
/** The type of a scalar pixel, or of each component of another. ITK's enumeration has two names for some of these. */
enum class ComponentType : std::uint8_t
{
  UInt8,
  Int8,
  UInt16,
  Int16,
  UInt32,
  Int32,
  UInt64,
  Int64,
  Float32,
  Float64
};

template <typename T>
constexpr ComponentType
ComponentTypeOf()
{
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8);
  constexpr bool isSigned = std::is_signed_v<T>;
  constexpr bool isReal = std::is_floating_point_v<T>;
  switch (sizeof(T))
  {
    case 1:
      return isSigned ? ComponentType::Int8 : ComponentType::UInt8;
    case 2:
      return isSigned ? ComponentType::Int16 : ComponentType::UInt16;
    case 4:
      return isReal ? ComponentType::Float32 : isSigned ? ComponentType::Int32 : ComponentType::UInt32;
    default:
      return isReal ? ComponentType::Float64 : isSigned ? ComponentType::Int64 : ComponentType::UInt64;
  }
}

std::size_t
SizeOf(ComponentType type);

/** Whether float holds every value of the type. */
bool
FitsInFloat(ComponentType type);

/** "uint8" to "float64", in the order of the enumeration. */
const std::vector<std::string> &
ComponentTypeNames();

const std::string &
NameOf(ComponentType type);

/** Takes one of ComponentTypeNames(), or a C name such as "float" or "unsigned short". */
ComponentType
ParseComponentType(const std::string & name);

IOComponentEnum
ToIOComponent(ComponentType type);

ComponentType
FromIOComponent(IOComponentEnum type);

/** How values lie in memory: `Stride` values apart. */
struct ValueLayout
{
  ComponentType Type{};
  std::size_t   Stride{ 1 };
};

/** Conversion to an integer type rounds, clamps and turns NaN into 0. Integers never pass through floating point. */
void
ConvertValues(const void * source, ValueLayout from, void * target, ValueLayout to, std::size_t count);
} // namespace itk::ocl::apps

#endif
