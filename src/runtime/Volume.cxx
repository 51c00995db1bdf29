// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclVolume.h"

#include "runtime/Errors.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
struct ScalarFacts
{
  const char * name;
  std::size_t  size;
};

const ScalarFacts &
FactsOf(ScalarType type)
{
  static constexpr ScalarFacts facts[] = { { "uchar", 1 },  { "char", 1 },  { "uchar", 1 }, { "short", 2 },
                                           { "ushort", 2 }, { "int", 4 },   { "uint", 4 },  { "long", 8 },
                                           { "ulong", 8 },  { "float", 4 }, { "double", 8 } };
  return facts[static_cast<std::size_t>(type)];
}
} // namespace

std::size_t
SizeOf(ScalarType type)
{
  return FactsOf(type).size;
}

const char *
NameOf(ScalarType type)
{
  return FactsOf(type).name;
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
