// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_ImageLimits_h
#define src_io_ImageLimits_h

#include <cstddef>

namespace itk::ocl::io
{
/** The most that an image file may hold. docs/reference/limits.md lists these. */
struct ImageLimits
{
  /** Of a header in text: MetaImage, NRRD or VTK. */
  static constexpr std::size_t HeaderBytes = 16 << 20;
  static constexpr std::size_t LineBytes = 1 << 20;
  static constexpr std::size_t HeaderLines = 20'000;

  /** MetaIO has a buffer of fixed size for each field, and arrays of fixed size for the axes. */
  static constexpr std::size_t MetaLineBytes = 32 << 10;
  static constexpr std::size_t MetaHeaderLines = 5'000;
  static constexpr std::size_t MetaAxes = 10;

  /** The data files of a header, or the files in a DICOM folder. */
  static constexpr std::size_t Files = 100'000;

  static constexpr std::size_t Components = 100'000;
  static constexpr std::size_t AxisLength = 0x7FFF'FFFF;

  /** Of a compression that has no bound of its own, as JPEG 2000. */
  static constexpr double Expansion = 20'000;

  /** A smaller image is cheap to try, so its file may be of any size. */
  static constexpr double UncheckedBytes = 32 << 20;
};
} // namespace itk::ocl::io

#endif
