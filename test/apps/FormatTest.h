// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_apps_FormatTest_h
#define test_apps_FormatTest_h

#include "ProgramTest.h"

#include "io/AnyImage.h"

namespace itk::ocl::apps_test
{
/** What a reader delivers. */
struct Decoded
{
  std::vector<std::size_t> Size;
  std::vector<double>      Spacing;
  std::vector<double>      Origin;
  std::vector<double>      Direction; ///< Axis by axis.
  io::PixelFormat          Format;
  std::string              Bytes;
  std::vector<double>      Values;
  std::string              Warnings;
};

/** Reads in this process, with the reader that the programs choose. */
Decoded
Decode(const std::string & file);

Decoded
DecodeWithItk(const std::string & file);

/** The error that reading the header gives. */
std::string
RefusalOf(const std::string & file);

/** An image in which all values differ, as far as its type allows, with unequal spacings and an origin. */
io::AnyImage
MakeRamp(const std::vector<std::size_t> & size, const io::PixelFormat & format);

/** Writes in this process, with the writer that the programs choose. */
void
Encode(const io::AnyImage & image, const std::string & file, bool compress = false);

void
EncodeWithItk(const io::AnyImage & image, const std::string & file);

/** The same size, type and bytes, and a geometry that is equal within a relative tolerance. */
::testing::AssertionResult
Holds(const Decoded & found, const io::AnyImage & expected, double tolerance = 1e-6);

::testing::AssertionResult
AreNear(const std::vector<double> & found, const std::vector<double> & expected, double tolerance = 1e-6);

/** 0, 1, 2, and so on, times `step`. */
std::vector<double>
Count(std::size_t count, double step = 1);

/** The bytes of some values in either byte order. The host is little-endian. */
template <typename T, typename TValues = std::vector<double>>
std::string
Pack(const TValues & values, bool isBigEndian = false)
{
  std::string bytes;
  for (const auto value : values)
  {
    const auto  stored = static_cast<T>(value);
    std::string one(reinterpret_cast<const char *>(&stored), sizeof(T));
    bytes += isBigEndian ? std::string(one.rbegin(), one.rend()) : one;
  }
  return bytes;
}
} // namespace itk::ocl::apps_test

#endif
