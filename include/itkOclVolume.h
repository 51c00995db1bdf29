// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclVolume_h
#define itkOclVolume_h

#include "OclImagingExport.h"

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>

/** \file
 * The plain description of an image that the compiled operations work on. */

namespace itk::ocl
{
constexpr unsigned int MaximumDimension = 4;

/** One integer per axis. */
using Extent = std::array<std::int64_t, MaximumDimension>;

enum class ScalarType : std::uint8_t
{
  Bool,
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float32,
  Float64
};

OclImaging_EXPORT std::size_t
                  SizeOf(ScalarType type);

/** The type's name in OpenCL C. */
OclImaging_EXPORT const char *
NameOf(ScalarType type);

constexpr bool
IsFloating(ScalarType type)
{
  return type == ScalarType::Float32 || type == ScalarType::Float64;
}

/** Whether float holds every value of the type. */
constexpr bool
FitsFloat(ScalarType type)
{
  return type <= ScalarType::UInt16 || type == ScalarType::Float32;
}

template <typename TScalar>
constexpr ScalarType
ScalarTypeOf()
{
  constexpr std::size_t bytes = sizeof(TScalar);
  if constexpr (std::is_same_v<TScalar, bool>)
  {
    return ScalarType::Bool;
  }
  else if constexpr (std::is_floating_point_v<TScalar>)
  {
    return bytes == 4 ? ScalarType::Float32 : ScalarType::Float64;
  }
  else if constexpr (std::is_signed_v<TScalar>)
  {
    return bytes == 1   ? ScalarType::Int8
           : bytes == 2 ? ScalarType::Int16
           : bytes == 4 ? ScalarType::Int32
                        : ScalarType::Int64;
  }
  else
  {
    return bytes == 1   ? ScalarType::UInt8
           : bytes == 2 ? ScalarType::UInt16
           : bytes == 4 ? ScalarType::UInt32
                        : ScalarType::UInt64;
  }
}

/** A box of pixel indices. Axes beyond the image's dimension have index 0 and size 1. */
struct OclImaging_EXPORT Region
{
  Extent index{};
  Extent size{ 1, 1, 1, 1 };

  std::int64_t
  PixelCount() const
  {
    return size[0] * size[1] * size[2] * size[3];
  }

  /** One past the last index along the axis. */
  std::int64_t
  End(unsigned int axis) const
  {
    return index[axis] + size[axis];
  }

  bool
  Contains(const Region & other) const;

  /** The pixels that lie in both or, along an axis that has none, the nearest one of the bounds. */
  Region
  ClampedTo(const Region & bounds) const;

  /** The least region that holds both. */
  Region
  Enclosing(const Region & other) const;

  /** Of the pixel that comes so many after the first. */
  Extent
  IndexOf(std::int64_t pixel) const;

  /** Grown on both sides. */
  Region
  Padded(const Extent & margin) const;

  bool
  operator==(const Region & other) const
  {
    return index == other.index && size == other.size;
  }
  bool
  operator!=(const Region & other) const
  {
    return !(*this == other);
  }
};

/** How pixels lie in a buffer: densely, components first, then along x, y, z and t. */
struct OclImaging_EXPORT Layout
{
  ScalarType   type{ ScalarType::Float32 };
  unsigned int components{ 1 };
  unsigned int dimension{ 1 };
  Region       region;

  std::int64_t
  ScalarCount() const
  {
    return region.PixelCount() * components;
  }

  std::size_t
  Bytes() const
  {
    return static_cast<std::size_t>(this->ScalarCount()) * SizeOf(type);
  }

  /** The distance between neighbours along the axis, in scalars. */
  std::int64_t
  Stride(unsigned int axis) const;

  /** Where the pixel lies in the buffer, in scalars. */
  std::int64_t
  OffsetOf(const Extent & index) const;

  Layout
  With(ScalarType otherType) const
  {
    return { otherType, components, dimension, region };
  }
  Layout
  With(const Region & otherRegion) const
  {
    return { type, components, dimension, otherRegion };
  }

  /** For messages, such as "512x512x400 float (400 MiB)". */
  std::string
  Describe() const;
};

/** How the owner of some pixels gets and frees their memory on the host. */
struct HostAllocator
{
  void * (*allocate)(std::size_t bytes);
  void (*release)(void * pixels);
};

class Buffer;

/** Pixels that kernels can reach. Copies share the buffer. */
struct Volume : Layout
{
  std::shared_ptr<Buffer> buffer;
};
} // namespace itk::ocl

#endif
