// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclVolume.h"

#include "detail/itkOclScalarTypes.h"
#include "runtime/Errors.h"

#include <algorithm>

namespace itk::ocl
{
const ScalarTypeInfo &
InfoOf(ScalarType type)
{
  // In the order of ScalarType.
  static constexpr ScalarTypeInfo table[] = {
    { "bool", "bool", "uchar", IOComponentEnum::UCHAR, std::uint8_t{} },
    { "int8", "char", "char", IOComponentEnum::CHAR, std::int8_t{} },
    { "uint8", "unsigned char", "uchar", IOComponentEnum::UCHAR, std::uint8_t{} },
    { "int16", "short", "short", IOComponentEnum::SHORT, std::int16_t{} },
    { "uint16", "unsigned short", "ushort", IOComponentEnum::USHORT, std::uint16_t{} },
    { "int32", "int", "int", IOComponentEnum::INT, std::int32_t{} },
    { "uint32", "unsigned int", "uint", IOComponentEnum::UINT, std::uint32_t{} },
    { "int64", "long", "long", IOComponentEnum::LONGLONG, std::int64_t{} },
    { "uint64", "unsigned long", "ulong", IOComponentEnum::ULONGLONG, std::uint64_t{} },
    { "float32", "float", "float", IOComponentEnum::FLOAT, float{} },
    { "float64", "double", "double", IOComponentEnum::DOUBLE, double{} }
  };
  return table[static_cast<std::size_t>(type)];
}

std::array<ScalarType, std::variant_size_v<AnyScalar>>
GetNumericTypes()
{
  decltype(GetNumericTypes()) types{};
  for (std::size_t index = 0; index < types.size(); ++index)
  {
    types[index] = static_cast<ScalarType>(static_cast<std::size_t>(ScalarType::Int8) + index);
  }
  return types;
}

std::optional<ScalarType>
FindScalarType(std::string name)
{
  std::replace(name.begin(), name.end(), '_', ' ');
  for (const ScalarType type : GetNumericTypes())
  {
    if (const ScalarTypeInfo & info = InfoOf(type);
        name == info.name || name == info.nameInC || name == info.nameInOpenCL)
    {
      return type;
    }
  }
  return std::nullopt;
}

std::size_t
SizeOf(ScalarType type)
{
  return std::visit([](auto zero) { return sizeof(zero); }, InfoOf(type).zero);
}

const char *
NameOf(ScalarType type)
{
  return InfoOf(type).nameInOpenCL;
}

bool
Region::Contains(const Region & other) const
{
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    if (other.index[axis] < index[axis] || other.End(axis) > this->End(axis))
    {
      return false;
    }
  }
  return true;
}

Region
Region::ClampedTo(const Region & bounds) const
{
  Region clamped;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    const auto clamp = [&](std::int64_t at) {
      return std::max(std::min(at, bounds.End(axis) - 1), bounds.index[axis]);
    };
    clamped.index[axis] = clamp(index[axis]);
    clamped.size[axis] = clamp(this->End(axis) - 1) - clamped.index[axis] + 1;
  }
  return clamped;
}

Region
Region::Enclosing(const Region & other) const
{
  Region both;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    both.index[axis] = std::min(index[axis], other.index[axis]);
    both.size[axis] = std::max(this->End(axis), other.End(axis)) - both.index[axis];
  }
  return both;
}

Extent
Region::IndexOf(std::int64_t pixel) const
{
  Extent found = index;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    found[axis] += pixel % size[axis];
    pixel /= size[axis];
  }
  return found;
}

Region
Region::Padded(const Extent & margin) const
{
  Region padded = *this;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    padded.index[axis] -= margin[axis];
    padded.size[axis] += 2 * margin[axis];
  }
  return padded;
}

std::int64_t
Layout::Stride(unsigned int axis) const
{
  std::int64_t stride = components;
  for (unsigned int faster = 0; faster < axis; ++faster)
  {
    stride *= region.size[faster];
  }
  return stride;
}

std::int64_t
Layout::OffsetOf(const Extent & index) const
{
  std::int64_t offset = 0;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    offset += (index[axis] - region.index[axis]) * this->Stride(axis);
  }
  return offset;
}

std::string
Layout::Describe() const
{
  std::string text = std::to_string(region.size[0]);
  for (unsigned int axis = 1; axis < dimension; ++axis)
  {
    text += 'x' + std::to_string(region.size[axis]);
  }
  text = text + ' ' + NameOf(type);
  if (components != 1)
  {
    text += '[' + std::to_string(components) + ']';
  }
  return text + " (" + FormatBytes(this->Bytes()) + ')';
}
} // namespace itk::ocl
