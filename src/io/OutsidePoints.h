// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_OutsidePoints_h
#define src_io_OutsidePoints_h

#include "detail/itkOclGeometry.h"
#include "itkOclPointFile.h"

#include <filesystem>
#include <functional>
#include <vector>

namespace itk::ocl::io
{
enum class PointReading : std::uint8_t
{
  Lps,
  Ras,
  Index
};

/** The points of a file, with their numbers as they stand there. */
struct GivenPoints
{
  std::filesystem::path    File;
  bool                     IsMesh{};
  PointReading             Reading{};
  std::vector<Coordinates> Numbers;
  std::string              CureForRas{ "give -space ras" };
};

/** `physical` is the reading unless the file holds indices. */
GivenPoints
DescribePoints(const OclPointFile & points, const std::filesystem::path & file, PointReading physical);

/** The image in which points should lie. */
struct PointDomain
{
  std::string  Name;
  Grid         Pixels;
  unsigned int Dimension{};
  /** For points of another image: takes one, in LPS, into this image. */
  std::function<Coordinates(const Coordinates &)> Enter{};
};

/** Gives their count. It suggests another reading of the numbers only if that puts the points inside. */
void
WarnOfOutsidePoints(const GivenPoints & points, const PointDomain & domain);
} // namespace itk::ocl::io

#endif
