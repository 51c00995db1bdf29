// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/tiff/TiffSamples.h"

#include "detail/itkOclScalarTypes.h"

#include "itkByteSwapper.h"

#include <cmath>
#include <limits>

namespace itk::ocl::io
{
namespace
{
std::uint32_t
ExtractBits(const std::byte * row, unsigned int bits, std::size_t index)
{
  const std::size_t begin = index * bits;
  const std::size_t end = begin + bits;
  // libtiff puts values of whole bytes in the host's order. Any others run from the highest bit of each byte.
  const bool    isReversed = bits % 8 == 0 && ByteSwapper<int>::SystemIsLittleEndian();
  std::uint64_t window = 0;
  for (std::size_t i = 0, length = (end + 7) / 8 - begin / 8; i < length; ++i)
  {
    window = window << 8 | std::to_integer<std::uint64_t>(row[begin / 8 + (isReversed ? length - 1 - i : i)]);
  }
  return window >> (8 - end % 8) % 8 & ((std::uint64_t{ 1 } << bits) - 1);
}

/** A float of 16 bits has 5 for its exponent, and one of 24 has 7. */
float
WidenFloat(std::uint32_t stored, unsigned int bits)
{
  using Limits = std::numeric_limits<float>;
  const int   fractionBits = bits == 16 ? 10 : 16;
  const int   topExponent = bits == 16 ? 0x1F : 0x7F;
  const int   scale = -topExponent / 2 - fractionBits;
  const auto  exponent = static_cast<int>(stored >> fractionBits) & topExponent;
  const auto  one = static_cast<float>(1U << fractionBits);
  const auto  fraction = static_cast<float>(stored & ((1U << fractionBits) - 1));
  const float magnitude = exponent == 0            ? std::ldexp(fraction, scale + 1)
                          : exponent < topExponent ? std::ldexp(one + fraction, scale + exponent)
                          : fraction == 0          ? Limits::infinity()
                                                   : Limits::quiet_NaN();
  return stored >> (bits - 1) != 0 ? -magnitude : magnitude;
}

template <typename T>
T
Widen(std::uint32_t stored, unsigned int bits)
{
  if constexpr (std::is_floating_point_v<T>)
  {
    return WidenFloat(stored, bits);
  }
  else
  {
    const std::int64_t signBit = std::is_signed_v<T> ? std::int64_t{ 1 } << (bits - 1) : 0;
    return static_cast<T>((stored ^ signBit) - signBit);
  }
}
} // namespace

void
WidenTiffSamples(const std::byte * row,
                 unsigned int      bits,
                 std::size_t       first,
                 std::size_t       count,
                 ScalarType        type,
                 std::byte *       values)
{
  std::visit(
    [=](auto zero) {
      auto * const target = reinterpret_cast<decltype(zero) *>(values);
      for (std::size_t i = 0; i < count; ++i)
      {
        target[i] = Widen<decltype(zero)>(ExtractBits(row, bits, first + i), bits);
      }
    },
    InfoOf(type).zero);
}
} // namespace itk::ocl::io
