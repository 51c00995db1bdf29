// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_transformix_ocl_OutsidePoints_h
#define apps_transformix_ocl_OutsidePoints_h

#include "detail/itkOclGeometry.h"

#include <filesystem>
#include <functional>
#include <vector>

namespace itk::ocl::apps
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
};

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
} // namespace itk::ocl::apps

#endif
