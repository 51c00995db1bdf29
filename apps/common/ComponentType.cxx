// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/ComponentType.h"

#include "common/Messages.h"
#include "common/Parallel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <variant>

namespace itk::ocl::apps
{
namespace
{
using AnyValue = std::variant<std::uint8_t,
                              std::int8_t,
                              std::uint16_t,
                              std::int16_t,
                              std::uint32_t,
                              std::int32_t,
                              std::uint64_t,
                              std::int64_t,
                              float,
                              double>;

struct TypeDescription
{
  const char *    Name;
  const char *    NameInC;
  IOComponentEnum IOComponent;
  AnyValue        Zero;
};

// In the order of ComponentType.
constexpr std::array<TypeDescription, 10> descriptions{ {
  { "uint8", "unsigned char", IOComponentEnum::UCHAR, std::uint8_t{} },
  { "int8", "char", IOComponentEnum::CHAR, std::int8_t{} },
  { "uint16", "unsigned short", IOComponentEnum::USHORT, std::uint16_t{} },
  { "int16", "short", IOComponentEnum::SHORT, std::int16_t{} },
  { "uint32", "unsigned int", IOComponentEnum::UINT, std::uint32_t{} },
  { "int32", "int", IOComponentEnum::INT, std::int32_t{} },
  { "uint64", "unsigned long", IOComponentEnum::ULONGLONG, std::uint64_t{} },
  { "int64", "long", IOComponentEnum::LONGLONG, std::int64_t{} },
  { "float32", "float", IOComponentEnum::FLOAT, float{} },
  { "float64", "double", IOComponentEnum::DOUBLE, double{} },
} };

const TypeDescription &
Describe(ComponentType type)
{
  return descriptions.at(static_cast<std::size_t>(type));
}

template <typename TTarget, typename TSource>
TTarget
ConvertValue(TSource value)
{
  using Limits = std::numeric_limits<TTarget>;
  if constexpr (std::is_floating_point_v<TTarget>)
  {
    return static_cast<TTarget>(value);
  }
  else if constexpr (std::is_floating_point_v<TSource>)
  {
    // The cast then rounds as std::round does, which is a slow call.
    constexpr double justBelowHalf = 0.49999999999999994;
    const double     shifted = value + std::copysign(justBelowHalf, value);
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

std::size_t
SizeOf(ComponentType type)
{
  return std::visit([](auto zero) { return sizeof(zero); }, Describe(type).Zero);
}

bool
FitsInFloat(ComponentType type)
{
  return type == ComponentType::Float32 || SizeOf(type) <= 2;
}

const std::vector<std::string> &
ComponentTypeNames()
{
  static const auto names = [] {
    std::vector<std::string> result(descriptions.size());
    std::transform(
      descriptions.begin(), descriptions.end(), result.begin(), [](const auto & type) { return type.Name; });
    return result;
  }();
  return names;
}

const std::string &
NameOf(ComponentType type)
{
  return ComponentTypeNames().at(static_cast<std::size_t>(type));
}

ComponentType
ParseComponentType(const std::string & name)
{
  std::string spaced = name;
  std::replace(spaced.begin(), spaced.end(), '_', ' ');
  for (std::size_t i = 0; i < descriptions.size(); ++i)
  {
    if (spaced == descriptions[i].Name || spaced == descriptions[i].NameInC)
    {
      return static_cast<ComponentType>(i);
    }
  }
  throw std::runtime_error("'" + name + "' is not a pixel type; choose one of " + Join(ComponentTypeNames(), ", "));
}

IOComponentEnum
ToIOComponent(ComponentType type)
{
  return Describe(type).IOComponent;
}

ComponentType
FromIOComponent(IOComponentEnum type)
{
  if (type == IOComponentEnum::LONG || type == IOComponentEnum::ULONG)
  {
    return type == IOComponentEnum::LONG ? ComponentTypeOf<long>() : ComponentTypeOf<unsigned long>();
  }
  for (std::size_t i = 0; i < descriptions.size(); ++i)
  {
    if (descriptions[i].IOComponent == type)
    {
      return static_cast<ComponentType>(i);
    }
  }
  throw std::runtime_error("its pixel type is unknown; mend the header");
}

void
ConvertValues(const void * source, ValueLayout from, void * target, ValueLayout to, std::size_t count)
{
  const auto convert = [=](std::size_t first, std::size_t end) {
    std::visit(
      [=](auto sourceZero, auto targetZero) {
        using TargetType = decltype(targetZero);
        const auto * in = static_cast<const decltype(sourceZero) *>(source);
        auto *       out = static_cast<TargetType *>(target);
        for (std::size_t i = first; i < end; ++i)
        {
          out[i * to.Stride] = ConvertValue<TargetType>(in[i * from.Stride]);
        }
      },
      Describe(from.Type).Zero,
      Describe(to.Type).Zero);
  };
  SplitAmongThreads(count, convert);
}
} // namespace itk::ocl::apps
